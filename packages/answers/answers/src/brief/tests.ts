// The kinds of test that there are, and how to run just one.
import { factsOf, isWithin } from '@codegenie/answer-kit';
import { depthOf, groupedBy, sortedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { shellLineOf, testCommands, type TestCommand } from '../impact/runs';
import { code } from '../markdown';
import { variantIn } from './commands';
import { fileCount, lines, type Line, type Subject } from './line';
import { NAMED_AS_TEST } from './test-files';

type Suite = BuiltInFacts['test_inventory']['suites'][number];

const KINDS = ['unit', 'integration', 'e2e'];
const MOST_EXAMPLES = 2;

/** The largest first, except where an edit must not reorder them. */
function suitesOf({ knowledge, folder, isStable }: Subject): Suite[] {
  const suites = factsOf(knowledge, 'test_inventory').suites.filter(
    ({ project, role }) => isWithin(folder, project) && (role === 'main' || folder !== '.'),
  );
  return sortedBy(suites, ({ files, kind, run_in: place }) => [
    KINDS.indexOf(kind),
    isStable ? 0 : -files,
    depthOf(place),
  ]);
}

function spelledAlike(command: string): string {
  return command.replace(/^(npm|pnpm|yarn|composer) run /, '$1 ');
}

function ofVariant(command: string, variant: string): string {
  return command
    .replace(/(?<=gradlew? )test$/, `test${variant}UnitTest`)
    .replace(/(?<=gradlew? )connectedAndroidTest$/, `connected${variant}AndroidTest`);
}

function exampleOf(
  { knowledge }: Subject,
  suite: Suite,
  variant?: string,
): TestCommand | undefined {
  const files = factsOf(knowledge, 'test_inventory').files.filter(
    ({ project, framework, kind, own_run: own }) =>
      project === suite.project && framework === suite.framework && kind === suite.kind && !own,
  );
  const plain = files.filter((one) => /^[\w./-]+$/.test(one.file));
  // A runner's set-up steps are listed among its tests.
  const named = plain.filter((one) => NAMED_AS_TEST.test(one.file));
  const likely = named.length * 2 > plain.length ? named : plain;
  // The first and the last by name tend to be tests of the tooling.
  const file = likely[likely.length >>> 1]?.file;
  const [run] = file === undefined ? [] : testCommands([file], knowledge);
  if (!run || file === undefined) return undefined;
  if (run.command !== suite.command) return run;
  // An Android module's `test` takes no filter, but the task of one variant does.
  const stem = posix.parse(file).name;
  const hasVariants = knowledge.files.includes(
    posix.join(suite.project, 'src/main/AndroidManifest.xml'),
  );
  return variant !== undefined && hasVariants && suite.kind === 'unit' && /^\w+$/.test(stem)
    ? { ...run, command: `${ofVariant(run.command, variant)} --tests ${stem}` }
    : undefined;
}

/** A written block names no test, since any of them may be renamed. */
function withPlaceholder({ command, run_in: place, files: [file = ''] }: TestCommand): string {
  if (file.endsWith('.go')) return command.replace(/\S+$/, './<folder>');
  if (file.endsWith('.rs')) return command;
  const path = posix.relative(place, file);
  const names = [
    [path, '<file>'],
    [path.replace(/\.py$/, '').replaceAll('/', '.'), '<module>'],
    [posix.basename(path), '<file name>'],
    [posix.parse(path).name, '<class>'],
  ] as const;
  const [name, placeholder] = names.find(([one]) => command.includes(one)) ?? ['', ''];
  const at = command.lastIndexOf(name);
  return command.slice(0, at) + placeholder + command.slice(at + name.length);
}

/** `told` are the test commands of the subject's own folder. */
export function oneTestOf(subject: Subject, told: readonly string[]): string[] {
  const variant = told.map(variantIn).find(Boolean);
  const byFramework = groupedBy(suitesOf(subject), ({ framework }) => framework);
  const examples = [...byFramework.values()].flatMap((suites) => {
    for (const suite of suites.slice(0, 10)) {
      const example = exampleOf(subject, suite, variant);
      if (example) return example;
    }
    return [];
  });
  // One for each language is enough.
  const byLanguage = groupedBy(examples, ({ files: [file = ''] }) =>
    posix.extname(file).replace(/x$/, ''),
  );
  return [...byLanguage.values()].slice(0, MOST_EXAMPLES).map(([example]) => {
    const command = subject.isStable ? withPlaceholder(example) : example.command;
    const place = posix.relative(subject.folder, example.run_in) || '.';
    const unit = /\.(?:go|rs)$/.test(example.files[0] ?? '') ? 'package' : 'file';
    return `test one ${unit}: ${code(shellLineOf({ command, run_in: place }))}`;
  });
}

/** As `bun run test` is, beside a workspace of Python projects. */
function isOfOtherEcosystem(
  { knowledge, folder }: Subject,
  command: string,
  suite: Suite,
): boolean {
  const { projects } = factsOf(knowledge, 'build_system');
  const own = projects.filter(({ path }) => path === suite.project).map((one) => one.ecosystem);
  return projects.some(
    ({ path, ecosystem, package_manager: manager }) =>
      path === folder &&
      manager !== null &&
      command.startsWith(`${manager} `) &&
      !own.includes(ecosystem),
  );
}

/** `testsOf` gives the test commands that other sections tell for a folder. */
export function suiteLines(
  subject: Subject,
  testsOf: (folder: string) => readonly string[],
): Line[] {
  const { folder, isStable } = subject;
  const suites = suitesOf(subject);
  const variant = testsOf(folder).map(variantIn).find(Boolean);
  const runsUnitTests = ({ command, run_in: place, kind }: Suite): boolean =>
    kind === 'unit' ||
    suites.some((one) => one.kind === 'unit' && one.command === command && one.run_in === place);
  const isTold = (suite: Suite): boolean => {
    const { command, run_in: place } = suite;
    const here = testsOf(place);
    if (command === null || here.some((one) => spelledAlike(one).startsWith(spelledAlike(command))))
      return true;
    // The command for all tests covers the members of a workspace.
    const isMember = place !== folder && here.length === 0;
    const isCovered = testsOf(folder).some((one) => !isOfOtherEcosystem(subject, one, suite));
    return isCovered && runsUnitTests(suite) && (isMember || variant !== undefined);
  };
  const howToRun = ({ command, run_in: place }: Suite): string => {
    if (variant !== undefined)
      return `: ${code(ofVariant(command ?? '', variant).replace(/^(?:\.\.\/)+/, './'))}`;
    return `: ${code(command ?? '')}${place === folder ? '' : ` in ${code(place)}`}`;
  };
  const said = new Set<string>();
  const groups = groupedBy(suites, ({ framework, kind }) => `${framework} ${kind}`);
  const texts = [...groups.values()].map((same) => {
    const [{ framework, kind }] = same;
    const files = fileCount(same.reduce((sum, suite) => sum + suite.files, 0));
    const spread = same.length > 1 ? ` in ${same.length} projects` : '';
    const shown = same.find((one) => one.run_in === folder) ?? same[0];
    const how = isTold(shown) || said.has(howToRun(shown)) ? '' : howToRun(shown);
    said.add(how);
    return `${framework} (${kind}${isStable ? '' : `, ${files}${spread}`})${how}`;
  });
  return lines('Tests', 10, 6, texts);
}
