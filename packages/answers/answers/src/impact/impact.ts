import {
  factsOf,
  foldersAbove,
  projectFinder,
  reachable,
  type Knowledge,
  type Project,
} from '@codegenie/answer-kit';
import { groupedBy, sortedOnce, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { ownerFinder } from '../owners';
import { spotFor, spreadOf, unseenImporters, type BlindSpot, type Spread } from './blind-spots';
import { dependentsFinder, packageUsers, type Import } from './dependents';

type Inventory = BuiltInFacts['test_inventory'];

export type TestRun = {
  readonly project: string | null;
  readonly framework: string | null;
  readonly command: string | null;
  /** The folder in which to type it. */
  readonly run_in: string | null;
  readonly files: readonly string[];
};

export type ImpactAnswer = {
  readonly changed: readonly string[];
  /** The other files that use them, however indirectly, nearest first. */
  readonly reached: readonly string[];
  readonly projects: readonly string[];
  readonly tests: readonly TestRun[];
  /** Of the changed files. */
  readonly owners: readonly { readonly name: string; readonly files: readonly string[] }[];
  readonly blind_spots: readonly BlindSpot[];
};

function settingsFiles(knowledge: Knowledge): Set<string> {
  const { projects, runtimes } = factsOf(knowledge, 'build_system');
  const { lockfiles, packages } = factsOf(knowledge, 'dependencies');
  return new Set(
    [...projects, ...runtimes, ...lockfiles, ...packages]
      .map(({ file }) => file)
      .filter((file) => !file.startsWith('.github/')),
  );
}

function withDependents(paths: Iterable<string>, projects: readonly Project[]): Set<string> {
  const users = groupedBy(
    projects.flatMap(({ path, depends_on: used }) => used.map((to) => ({ path, to }))),
    ({ to }) => to,
  );
  return reachable(paths, (path) => users.get(path)?.map((edge) => edge.path) ?? []);
}

/** The projects that changes reach by other ways than imports. */
function projectsBySpread(
  spreads: ReadonlyMap<string, Spread>,
  projects: readonly Project[],
): Set<string> {
  const projectsOf = projectFinder(projects);
  const own = [...spreads].flatMap(([file, spread]) =>
    spread === 'project' || spread === 'folder' ? [projectsOf(file)[0]?.path ?? '.'] : [],
  );
  return withDependents(own, projects);
}

/** The tests that changes reach by other ways than imports. */
function testsBySpread(
  spreads: ReadonlyMap<string, Spread>,
  tests: Inventory['files'],
  reached: ReadonlySet<string>,
): string[] {
  const having = (spread: Spread): string[] =>
    [...spreads.keys()].filter((file) => spreads.get(file) === spread);
  const withTests = new Set(tests.flatMap(({ file }) => foldersAbove(file)));
  const configured = having('folder').map((file) => posix.dirname(file));
  const folders = new Set([
    ...configured,
    ...having('nearby_tests').flatMap(
      (file) => foldersAbove(file).find((folder) => withTests.has(folder)) ?? [],
    ),
  ]);
  return tests
    .filter(
      ({ file, project }) =>
        reached.has(project ?? '.') || foldersAbove(file).some((folder) => folders.has(folder)),
    )
    .map(({ file }) => file);
}

function testRuns(selected: ReadonlySet<string>, { files, suites }: Inventory): TestRun[] {
  const keyOf = ({
    project,
    framework,
    kind,
  }: Pick<Inventory['files'][number], 'project' | 'framework' | 'kind'>): string =>
    JSON.stringify([project, framework, kind]);
  const suitesByKey = groupedBy(suites, keyOf);
  return Array.from(
    groupedBy(
      files.filter(({ file }) => selected.has(file)),
      keyOf,
    ),
    ([key, rows]) => {
      const suite = suitesByKey.get(key)?.[0];
      return {
        project: rows[0].project,
        framework: rows[0].framework,
        command: suite?.command ?? null,
        run_in: suite?.run_in ?? null,
        files: rows.map(({ file }) => file),
      };
    },
  );
}

function ownersOf(knowledge: Knowledge, changed: readonly string[]): ImpactAnswer['owners'] {
  const pairs = changed
    .map(ownerFinder(knowledge))
    .flatMap(({ file, owners }) => owners.map((name) => ({ name, file })));
  const byName = groupedBy(pairs, ({ name }) => name);
  return sortedOnce(byName.keys()).map((name) => ({
    name,
    files: byName.get(name)?.map(({ file }) => file) ?? [],
  }));
}

/** What a change to these files reaches. It errs towards more. `before` has the imports of files that are now gone. */
export function impact(
  knowledge: Knowledge,
  paths: readonly string[],
  before?: Knowledge,
): ImpactAnswer {
  const codeMap = factsOf(knowledge, 'code_map');
  const inventory = factsOf(knowledge, 'test_inventory');
  const { projects } = factsOf(knowledge, 'build_system');
  const maps = before ? [codeMap, factsOf(before, 'code_map')] : [codeMap];
  const imports: Import[] = maps.flatMap((map) => map.imports);
  const changed = sortedOnce(paths);
  const present = new Set(knowledge.files);
  const dependentsOf = dependentsFinder(
    knowledge.files,
    imports,
    new Set(inventory.files.map(({ file }) => file)),
  );
  const users = packageUsers(knowledge, changed);
  const touched = [
    ...reachable(changed, (file) => [...dependentsOf(file), ...(users.get(file) ?? [])]),
  ];
  const known = {
    settings: settingsFiles(knowledge),
    parsed: new Set(maps.flatMap((map) => map.files).map(({ file }) => file)),
    imported: new Set(imports.flatMap(({ target }) => target ?? [])),
  };
  const spreads = new Map(changed.map((file) => [file, spreadOf(file, known)]));
  const spreadTo = projectsBySpread(spreads, projects);
  const tests = testRuns(
    new Set([...touched, ...testsBySpread(spreads, inventory.files, spreadTo)]),
    inventory,
  );
  const projectsOf = projectFinder(projects);
  const reachedProjects = new Set([
    ...touched.flatMap((file) => projectsOf(file)[0]?.path ?? []),
    ...projects.map(({ path }) => path).filter((path) => spreadTo.has(path)),
    ...tests.flatMap(({ project }) => project ?? []),
  ]);
  const isNear = (file: string): boolean => reachedProjects.has(projectsOf(file)[0]?.path ?? '.');
  const languages = Object.keys(factsOf(knowledge, 'language_detection').language_stack.counts);
  return {
    changed,
    reached: touched.slice(changed.length).filter((file) => present.has(file)),
    projects: sortedOnce(reachedProjects),
    tests,
    owners: ownersOf(knowledge, changed),
    blind_spots: [
      ...[...spreads].flatMap(([file, spread]) => spotFor(file, spread)),
      ...(changed.some((file) => known.parsed.has(file))
        ? unseenImporters(codeMap, languages, isNear)
        : []),
    ],
  };
}
