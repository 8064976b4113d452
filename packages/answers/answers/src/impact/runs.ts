// The selected tests, grouped by the command that runs them.
import { factsOf, isWithin, type Knowledge } from '@codegenie/answer-kit';
import { shellWord } from '@codegenie/lockfiles/ecosystems';
import { groupedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import type { Symbols } from '@codegenie/symbols';
import { posix } from 'node:path';
import { withTestFeatures } from '../cargo-features';
import { ciCommandFinder } from '../ci-commands';
import { narrowed, type Narrowable } from './narrowing';

type TestFile = BuiltInFacts['test_inventory']['files'][number];

export type TestRun = {
  readonly project: string | null;
  readonly framework: string | null;
  /** That of the whole suite. */
  readonly command: string | null;
  /** The folder in which to type it. */
  readonly run_in: string | null;
  readonly files: readonly string[];
};

/** It runs these files, and as little else as its runner allows. */
export type TestCommand = {
  readonly command: string;
  readonly run_in: string;
  readonly files: readonly string[];
};

type Row = Omit<TestRun, 'files'> & Pick<TestFile, 'file' | 'kind'> & { readonly runner?: string };

function rowsOf(selected: readonly string[], knowledge: Knowledge): Row[] {
  const { files, suites } = factsOf(knowledge, 'test_inventory');
  const keyOf = ({
    project,
    framework,
    kind,
  }: Pick<TestFile, 'project' | 'framework' | 'kind'>): string =>
    JSON.stringify([project, framework, kind]);
  const byFile = groupedBy(files, ({ file }) => file);
  const suitesByKey = groupedBy(suites, keyOf);
  return selected
    .flatMap((file) => byFile.get(file) ?? [])
    .map((test) => {
      const { file, project, framework, kind, own_run: own } = test;
      const {
        command = null,
        run_in = null,
        runner,
      } = own ?? suitesByKey.get(keyOf(test))?.[0] ?? {};
      return { file, project, framework, kind, command, run_in, runner };
    });
}

/** The runs, and the files in each, keep the order of `selected`. */
export function testRuns(selected: readonly string[], knowledge: Knowledge): TestRun[] {
  const groups = groupedBy(rowsOf(selected, knowledge), ({ file: _file, ...run }) =>
    JSON.stringify(run),
  );
  return Array.from(groups.values(), (rows) => {
    const [{ project, framework, command, run_in }] = rows;
    return { project, framework, command, run_in, files: rows.map(({ file }) => file) };
  });
}

function projectOf(knowledge: Knowledge, { project, file }: Row): Narrowable['project'] {
  const { projects, frameworks } = factsOf(knowledge, 'build_system');
  const ecosystem = file.endsWith('.rs') ? 'cargo' : 'maven';
  const alike = projects.filter((one) => one.ecosystem === ecosystem && one.role !== 'fixture');
  const folder = project ?? '.';
  const source = posix.join(folder, 'src/main/AndroidManifest.xml');
  return {
    name: alike.find(({ path }) => path === folder)?.name ?? null,
    hasParts: alike.some(({ path }) => path !== folder && isWithin(folder, path)),
    isAndroid:
      knowledge.files.includes(source) || frameworks.some(({ name }) => name.startsWith('android')),
  };
}

function classesIn(file: string, symbols: Symbols | undefined): string[] {
  const own =
    symbols?.definedIn(file).filter((one) => one.kind === 'class' && !symbols.parentOf(one)) ?? [];
  const stem = posix.parse(file).name;
  // A helper beside the test is no test, and naming one can fail the run.
  const tested = own.filter(({ name }) => name === stem || /(?:Tests?|Spec|IT)$/.test(name));
  return tested.length > 0 ? tested.map(({ name }) => name) : [stem];
}

/** One for each runner and folder, the one with the likeliest test first. A test with no known command is in none. */
export function testCommands(
  selected: readonly string[],
  knowledge: Knowledge,
  symbols?: Symbols,
): TestCommand[] {
  const groups = groupedBy(rowsOf(selected, knowledge), ({ command, run_in, runner, framework }) =>
    JSON.stringify([command, run_in, runner, framework]),
  );
  return [...groups.values()].flatMap((rows) => {
    const [{ command, run_in, runner, framework }] = rows;
    if (command === null || run_in === null) return [];
    const files = rows.map(({ file }) => file);
    const run = {
      framework,
      command,
      runner,
      files: files.map((file) => posix.relative(run_in, file)),
      classes: (): string[] => [...new Set(files.flatMap((file) => classesIn(file, symbols)))],
      project: projectOf(knowledge, rows[0]),
    };
    const isOwnCrate = framework === 'cargo' && rows[0].project === run_in;
    // A caller may bring the facts that release 0.1.0 asked for, which lack CI's.
    const inCi =
      isOwnCrate && knowledge.outputs.ci?.rawArtifacts.pipelines
        ? ciCommandFinder(knowledge)(run_in)
        : [];
    return { command: withTestFeatures(narrowed(run), inCi), run_in, files };
  });
}

/** As a line of a script that starts in the repository's root. */
export function shellLineOf({
  command,
  run_in: folder,
}: Pick<TestCommand, 'command' | 'run_in'>): string {
  return folder === '.'
    ? command
    : `(cd ${shellWord(folder.startsWith('-') ? `./${folder}` : folder)} && ${command})`;
}
