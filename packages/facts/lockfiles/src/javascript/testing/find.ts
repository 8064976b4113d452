import { groupedBy, sortedBy } from '@codegenie/probe-kit';
import { FRAMEWORKS } from './frameworks';
import { EXTENSIONS } from '../files';
import { runnersOf, type Runner } from './runners';
import { directCommand, scriptCommand } from './scripts';
import { inSourceTests, testSource } from './source';
import { kindOfPath } from '../../testing/kind';
import { below, joined, nameOf } from '../../testing/paths';
import type { Claim, Survey, TestedProject } from '../../testing/survey';

export { testSource as source };

const NAMED_AS_TEST = /\.(?:test|spec|cy|e2e|e2e-spec)\.\w+$/;
const OUTPUT_FOLDERS = ['dist', 'build', 'lib', 'out'];
const SUPPORT = /\.d\.[cm]?ts$|(?:^|\/)(?:__mocks__|node_modules)\//;

/** The nearest project's come first. One that only installs a framework leaves it to those above. */
function inherit(levels: readonly (readonly Runner[])[]): Runner[] {
  const runners = levels.flat();
  const isSetUp = new Set(
    runners.filter(({ isBare }) => !isBare).map(({ framework }) => framework),
  );
  return sortedBy(
    runners.filter(({ isBare, framework }) => !isBare || !isSetUp.has(framework)),
    ({ isBare }) => [Number(isBare)],
  );
}

function matches({ selectors }: Runner, file: string): boolean {
  return selectors.some((selector) => selector.matches(file));
}

function isChosenBy({ selectors }: Runner, file: string): boolean {
  return selectors.some((selector) => selector.isChosen && selector.matches(file));
}

/** Without an import to go by, the nearest project decides, and in it a setting beats a default. */
function likeliest(matching: readonly Runner[], file: string): Runner | undefined {
  const nearest = matching.filter(({ runIn }) => runIn === matching[0]?.runIn);
  const chosen = nearest.find((runner) => isChosenBy(runner, file));
  return nearest.find(({ framework }) => framework === chosen?.framework) ?? nearest[0];
}

/** A test that no known runner takes. One whose framework is unknown too is left to the project's `test` script. */
function strayClaim(
  survey: Survey,
  file: string,
  project: TestedProject | undefined,
  imported: string | undefined,
): Claim {
  const framework = FRAMEWORKS.find(({ id }) => id === imported);
  return {
    file,
    project,
    framework: imported ?? null,
    kind: framework?.kind ?? kindOfPath(project?.path ?? '.', file),
    command: framework
      ? directCommand(survey, project, framework)
      : (project?.commands.test ?? null),
  };
}

function claimBy(runner: Runner, file: string, project: TestedProject | undefined): Claim {
  const {
    framework,
    command,
    runIn,
    shownBy,
    kind = kindOfPath(project?.path ?? '.', file),
  } = runner;
  return {
    file,
    project,
    framework: framework.id,
    kind,
    command,
    runner: runner.runner,
    runIn,
    shownBy,
  };
}

/** Where `tsc` may write a file: beside it, in place of a `src` folder, or below its project's output folder. */
function compiledPaths(file: string, { runIn, selectors }: Runner): string[] {
  const script = file.replace(/\.([cm]?)tsx?$/, '.$1js');
  if (script === file) return [];
  const nested = selectors.flatMap(({ nestedOutputs }) => nestedOutputs);
  const moved = [...OUTPUT_FOLDERS, ...nested].flatMap((output) => [
    script.replace(/(^|\/)src\/(?!.*\/src\/)/, `$1${output}/`),
    joined(runIn, `./${output}/${below(runIn, script)}`),
  ]);
  return [script, ...moved];
}

/** No setting chooses its files or leaves this one out, and it does not drive a browser. */
function takesAny({ selectors, framework }: Runner, file: string): boolean {
  const isOpen = selectors.every(({ isChosen, excludes }) => !isChosen && !excludes(file));
  return isOpen && framework.kind === undefined;
}

function runsCompiled(runner: Runner, file: string): boolean {
  if (runner.selectors.some(({ excludes }) => excludes(file))) return false;
  // A `lib` folder holds sources as often as output, and does so if TypeScript is run from it.
  const isAmongSources = (path: string): boolean =>
    /(?:^|\/)lib\//.test(path) && matches(runner, path.replace(/js$/, 'ts'));
  return compiledPaths(file, runner).some((path) => matches(runner, path) && !isAmongSources(path));
}

/**
 * For a runner that is given only the compiled tests, or its files by a script that is not read.
 * It cannot take one by name.
 */
function indirectClaim(
  file: string,
  project: TestedProject | undefined,
  runners: readonly Runner[],
  isIdle: (runner: Runner) => boolean,
): Claim | undefined {
  const own = runners.filter(({ runIn }) => runIn === project?.path);
  const runner =
    own.find((one) => one.runner !== undefined && runsCompiled(one, file)) ??
    (own.every((one) => isIdle(one) || one.framework.kind)
      ? own.find((one) => takesAny(one, file))
      : undefined);
  if (!runner || !project) return undefined;
  const hasTestScript = project.scripts.some(({ name }) => name === 'test');
  const command = hasTestScript ? scriptCommand(project, 'test') : runner.command;
  return claimBy({ ...runner, command, runner: undefined }, file, project);
}

async function claimOf(
  survey: Survey,
  file: string,
  project: TestedProject | undefined,
  runners: readonly Runner[],
  isIdle: (runner: Runner) => boolean,
): Promise<Claim | undefined> {
  const matching = runners.filter((runner) => matches(runner, file));
  const searching =
    matching.length > 0
      ? undefined
      : runners.find(({ selectors }) => selectors.some(({ searches }) => searches?.(file)));
  if (searching && (await survey.read(file, inSourceTests))?.length)
    return claimBy(searching, file, project);
  const isNamed = NAMED_AS_TEST.test(file);
  if (matching.length === 0 && !isNamed && !/(?:^|\/)(?:tests?|__tests__)\//.test(file))
    return undefined;
  const signs = (await survey.read(file, testSource)) ?? [];
  const hasCases = signs.includes('cases');
  const imported = signs.find((sign) => sign !== 'cases');
  // No runner of Node's can run it, whatever its settings match.
  if (imported === 'deno')
    return { ...strayClaim(survey, file, project, imported), command: 'deno test' };
  const rivals = (all: readonly Runner[]): Runner[] =>
    all.filter(({ framework }) => imported === undefined || framework.id === imported);
  const runner = likeliest(rivals(matching), file);
  if (!runner) {
    // A file that is named as a test may hand its framework to a helper.
    if (!hasCases && !(isNamed && imported !== undefined)) return undefined;
    return rivals(runners).length === 0
      ? strayClaim(survey, file, project, imported)
      : indirectClaim(file, project, rivals(runners), isIdle);
  }
  // Jest and Vitest fail a file without tests, so what their settings choose is no helper.
  const isVouchedFor = /^(?:jest|vitest)$/.test(runner.framework.id) && isChosenBy(runner, file);
  return isNamed || hasCases || isVouchedFor ? claimBy(runner, file, project) : undefined;
}

/** Tells a runner that finds none of these files. */
function idleAmong(files: readonly string[]): (runner: Runner) => boolean {
  const known = new Map<Runner, boolean>();
  return (runner) => {
    const isIdle = known.get(runner) ?? !files.some((file) => matches(runner, file));
    known.set(runner, isIdle);
    return isIdle;
  };
}

export async function findTests(survey: Survey): Promise<Claim[]> {
  const ownerOf = (file: string): string => survey.projectsAbove(file, 'npm')[0]?.path ?? '';
  const configs = groupedBy(
    survey
      .withExtension(...EXTENSIONS, 'json', 'jsonc', 'yml', 'yaml')
      .filter((file) => /config|^\.mocharc/.test(nameOf(file)))
      .sort(),
    ownerOf,
  );
  const known = new Map<TestedProject, Runner[]>();
  const claims: Claim[] = [];
  const sources = survey.withExtension(...EXTENSIONS).filter((file) => !SUPPORT.test(file));
  for (const files of groupedBy(sources, ownerOf).values()) {
    const projects = survey.projectsAbove(files[0], 'npm');
    for (const project of projects.filter((one) => !known.has(one)))
      known.set(project, await runnersOf(survey, project, configs.get(project.path) ?? []));
    const runners = inherit(projects.map((project) => known.get(project) ?? []));
    const isIdle = idleAmong(files);
    for (const file of files) {
      const claim = await claimOf(survey, file, projects[0], runners, isIdle);
      if (claim) claims.push(claim);
    }
  }
  return claims;
}
