// What a change reaches. Start here: `reach.ts` follows uses, `unseen-users.ts` and `spread.ts` add the
// tests that could be affected where none can be followed, and `ranking.ts` puts them all in order.
import { factsOf, projectFinder, type Knowledge } from '@codegenie/answer-kit';
import { groupedBy, sortedOnce } from '@codegenie/probes/facts';
import type { Definition } from '@codegenie/symbols';
import { ownerFinder } from '../owners';
import { isRunnerConfig, spotFor, spreadOf, type BlindSpot, type Spread } from './blind-spots';
import { bumpIn } from './bumps';
import { changedDefinitions } from './callers';
import type { Evidence } from './evidence';
import { rankTests, type RankedTest } from './ranking';
import { graphOf, type Graph } from './reach';
import { testRuns, type TestRun } from './runs';
import { spreadFrom } from './spread';
import { languageSpots, unseenUsers, type UnseenUser } from './unseen-users';

export type { TestRun };

export type ImpactAnswer = {
  readonly changed: readonly string[];
  /** The definitions that the changed lines lie in, where those lines are known. */
  readonly symbols?: readonly Pick<Definition, 'qualified_name' | 'kind' | 'file' | 'line'>[];
  /** Every test in `tests`, the likeliest first. */
  readonly ranked?: readonly RankedTest[];
  /** How many tests `top` left out. */
  readonly omitted?: number;
  readonly tests: readonly TestRun[];
  /** The other files that use them, however indirectly, nearest first. */
  readonly reached: readonly string[];
  readonly projects: readonly string[];
  /** Of the changed files. */
  readonly owners: readonly { readonly name: string; readonly files: readonly string[] }[];
  readonly blind_spots: readonly BlindSpot[];
};

export interface ImpactOptions extends Evidence {
  /** Give only this many of the likeliest tests. */
  readonly top?: number;
}

function settingsFiles(knowledge: Knowledge): Set<string> {
  const { projects, runtimes } = factsOf(knowledge, 'build_system');
  const { lockfiles, packages } = factsOf(knowledge, 'dependencies');
  return new Set(
    [...projects, ...runtimes, ...lockfiles, ...packages]
      .map(({ file }) => file)
      .filter((file) => !file.startsWith('.github/')),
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

/** Goes on from each unseen user that may use a reached project, until no more do. Gives the spot behind each file. */
function walkUnseen(
  graph: Graph,
  users: readonly UnseenUser[],
  start: Iterable<string>,
  projectsOf: (files: Iterable<string>) => string[],
): Map<string, BlindSpot> {
  const found = new Map<string, BlindSpot>();
  const waiting = new Set(users);
  const projects = new Set(projectsOf(start));
  for (const project of projects) {
    for (const user of [...waiting].filter((one) => one.mayUse(project))) {
      waiting.delete(user);
      const files = [...graph.walk([user.file]).keys()];
      for (const file of files) found.set(file, user.spot);
      for (const other of projectsOf(files)) projects.add(other);
    }
  }
  return found;
}

/** What a change to these files reaches. It errs towards more. `before` has the imports of files that are now gone. */
export function impact(
  knowledge: Knowledge,
  paths: readonly string[],
  before?: Knowledge,
  options: ImpactOptions = {},
): ImpactAnswer {
  const { symbols, edits, top = Infinity } = options;
  const inventory = factsOf(knowledge, 'test_inventory').files;
  const { projects } = factsOf(knowledge, 'build_system');
  const maps = [knowledge, ...(before ? [before] : [])].map((one) => factsOf(one, 'code_map'));
  const imports = maps.flatMap((map) => map.imports);
  const known = {
    imports,
    settings: settingsFiles(knowledge),
    parsed: new Set(maps.flatMap((map) => map.files).map(({ file }) => file)),
    imported: new Set(imports.flatMap(({ target }) => target ?? [])),
    tests: new Set(inventory.map(({ file }) => file)),
  };
  const finder = projectFinder(projects);
  const projectOf = (file: string): string | undefined => finder(file)[0]?.path;
  // A Rust file can hold both code and its tests.
  const isCode = (file: string): boolean =>
    known.parsed.has(file) && (!known.tests.has(file) || /(?:^|\/)src\/.*\.rs$/.test(file));

  const changed = sortedOnce(paths);
  const bump = bumpIn(knowledge, changed, options);
  const graph = graphOf(knowledge, changed, known, bump, options);
  const reached = graph.walk(changed);
  const users = unseenUsers(knowledge, graph.computed, options);
  const unseen = walkUnseen(graph, users, reached.keys(), (files) =>
    [...files].filter(isCode).map((file) => projectOf(file) ?? '.'),
  );
  const touched = [...reached.keys(), ...unseen.keys()];

  const spreads = new Map<string, Spread>(
    touched.filter(isRunnerConfig).map((file) => [file, 'runner']),
  );
  for (const file of changed.filter((one) => !bump.files.has(one))) {
    const spread = spreadOf(file, known);
    const isUntraced =
      spread === 'nowhere' &&
      isCode(file) &&
      knowledge.roleOf?.(file) !== 'example' &&
      !graph.leadsToTest(file);
    spreads.set(
      file,
      isUntraced && ![...unseen.keys()].some((one) => known.tests.has(one)) ? 'untraced' : spread,
    );
  }
  const spreading = spreadFrom(spreads, projects, inventory);
  const selected = [...new Set([...touched, ...spreading.tests.keys()])].filter((file) =>
    known.tests.has(file),
  );

  const definitions = symbols
    ? changed.flatMap((file) => changedDefinitions(symbols, file, edits?.get(file)))
    : [];
  const others = new Map([
    ...Array.from(
      spreading.tests,
      ([test, cause]) => [test, `may be affected by ${cause}`] as const,
    ),
    ...Array.from(
      unseen,
      ([file, spot]) =>
        [
          file,
          `may be affected: ${spot.file === file ? '' : `in ${spot.file ?? ''}, `}${spot.message}`,
        ] as const,
    ),
  ]);
  const ranked = rankTests(
    selected,
    { files: changed, definitions, reached, others },
    options,
  ).slice(0, top);
  const tests = testRuns(
    ranked.map(({ file }) => file),
    knowledge,
  );

  const present = new Set(knowledge.files);
  const reachedProjects = new Set([
    ...[...reached.keys(), ...selected].flatMap((file) => projectOf(file) ?? []),
    ...projects.map(({ path }) => path).filter((path) => spreading.projects.has(path)),
  ]);
  const hasCode = changed.some(isCode);
  const isNear = ({ reason, file = '' }: BlindSpot): boolean =>
    hasCode && reason === 'computed_import' && reachedProjects.has(projectOf(file) ?? '.');
  const adding = [...unseen].filter(([file]) => known.tests.has(file)).map(([, spot]) => spot);
  return {
    changed,
    symbols: definitions
      .filter(({ file }) => edits?.has(file))
      .map(({ qualified_name, kind, file, line }) => ({ qualified_name, kind, file, line })),
    ranked,
    omitted: selected.length - ranked.length,
    tests,
    reached: [...reached.keys()].slice(changed.length).filter((file) => present.has(file)),
    projects: sortedOnce(reachedProjects),
    owners: ownersOf(knowledge, changed),
    blind_spots: [
      ...[...spreads].flatMap(([file, spread]) => spotFor(file, spread)),
      ...(hasCode ? languageSpots(knowledge) : []),
      ...new Map(
        [...adding, ...users.map(({ spot }) => spot).filter(isNear)].map((spot) => [
          JSON.stringify(spot),
          spot,
        ]),
      ).values(),
    ],
  };
}
