// Which tests a change could affect. `reach.ts` follows uses. Where none can be followed,
// `unseen-users.ts` and `spreads.ts` add tests, each with the blind spot that it is listed for.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { spotFor, type BlindSpot, type Spread } from './blind-spots';
import { bumpIn } from './bumps';
import { dependentProjectsFinder } from './dependent-projects';
import type { Evidence } from './evidence';
import { holdsOwnTests, isProse } from './file-kinds';
import { projectPathFinder } from './project-paths';
import { graphOf, type Graph, type Known, type Step } from './reach';
import { spreadFrom } from './spread-tests';
import { spreadOf, spreadsOf } from './spreads';
import { languageSpots, unseenUsers, type UnseenUser } from './unseen-users';

export interface Selection {
  readonly tests: readonly string[];
  /** The other tests of the projects whose code or data is reached, and of those that depend on these. */
  readonly unlisted: readonly string[];
  /** The changed files, and then those that uses lead to, nearest first. */
  readonly reached: ReadonlyMap<string, Step>;
  /** Why each test that is not among those is listed. */
  readonly others: ReadonlyMap<string, string>;
  readonly projects: ReadonlySet<string>;
  readonly spots: readonly BlindSpot[];
}

const WIDE: readonly Spread[] = ['project', 'folder'];

function settingsFiles(knowledge: Knowledge): Set<string> {
  const { projects, runtimes } = factsOf(knowledge, 'build_system');
  const { lockfiles, packages } = factsOf(knowledge, 'dependencies');
  return new Set(
    [...projects, ...runtimes, ...lockfiles, ...packages]
      .map(({ file }) => file)
      .filter((file) => !file.startsWith('.github/')),
  );
}

function knownOf(knowledge: Knowledge, before: Knowledge | undefined): Known {
  const maps = [knowledge, ...(before ? [before] : [])].map((one) => factsOf(one, 'code_map'));
  const imports = maps.flatMap((map) => map.imports);
  return {
    imports,
    settings: settingsFiles(knowledge),
    projectOf: projectPathFinder(knowledge),
    // A fixture that was read may still be loaded as data.
    parsed: new Set(
      maps
        .flatMap((map) => map.files)
        .flatMap(({ file, role }) => (role === 'fixture' ? [] : file)),
    ),
    imported: new Set(imports.flatMap(({ target }) => target ?? [])),
    tests: new Set(factsOf(knowledge, 'test_inventory').files.map(({ file }) => file)),
  };
}

/** Goes on from each unseen user that may use a project in `start`, or one that is reached, until no more do. Gives the user behind each file. */
function walkUnseen(
  graph: Graph,
  users: readonly UnseenUser[],
  start: readonly string[],
  projectsOf: (files: Iterable<string>) => string[],
): Map<string, UnseenUser> {
  const found = new Map<string, UnseenUser>();
  const waiting = new Set(users);
  const projects = new Set(start);
  for (const project of projects) {
    for (const user of [...waiting].filter((one) => one.mayUse(project))) {
      waiting.delete(user);
      const files = [...graph.walk([user.file]).keys()];
      for (const file of files) found.set(file, user);
      for (const other of projectsOf(files)) projects.add(other);
    }
  }
  return found;
}

function reasonFor(file: string, { file: place = file, message }: BlindSpot): string {
  return `may be affected: ${place === file ? '' : `in ${place}, `}${message}`;
}

/** `before` has the imports of files that are now gone. */
export function selectTests(
  knowledge: Knowledge,
  changed: readonly string[],
  before: Knowledge | undefined,
  evidence: Evidence,
): Selection {
  const known = knownOf(knowledge, before);
  const { projects } = factsOf(knowledge, 'build_system');
  const { projectOf } = known;
  const isTest = (file: string): boolean => known.tests.has(file);
  const isCode = (file: string): boolean =>
    known.parsed.has(file) && (!isTest(file) || holdsOwnTests(file));

  const bump = bumpIn(knowledge, changed, evidence);
  const graph = graphOf(knowledge, changed, known, bump, evidence);
  const reached = graph.walk(changed);
  const users = unseenUsers(knowledge, known, graph.computed, evidence);
  const projectsOf = (files: Iterable<string>): string[] =>
    [...files].filter(isCode).map(projectOf);
  const unexplained = changed.filter((file) => !bump.files.has(file));
  // A template or a setting changes what a program does, as code would.
  const unparsed = unexplained.filter((file) => WIDE.includes(spreadOf(file, known)));
  const starters = users.filter(({ spot }) => spot.reason === 'started_program');
  const unseen = new Map([
    ...walkUnseen(graph, starters, unparsed.map(projectOf), projectsOf),
    ...walkUnseen(graph, users, projectsOf(reached.keys()), projectsOf),
  ]);
  const touched = [...reached.keys(), ...unseen.keys()];

  const used = new Set(projectsOf(reached.keys()));
  const broad = [...unseen].filter(([file, { isDoubtful }]) => isTest(file) && !isDoubtful);
  const hasBroadTest = (project: string): boolean => broad.some(([, one]) => one.mayUse(project));
  const spreads = spreadsOf(
    knowledge,
    {
      known,
      graph,
      changed: unexplained,
      touched,
      projects: used,
      hasBroadTest,
      isCode,
    },
    evidence,
  );
  const spreading = spreadFrom(spreads, knowledge, projectOf);
  const tests = [...new Set([...touched, ...spreading.tests.keys()])].filter(isTest);

  const near = new Set([...[...reached.keys(), ...tests].map(projectOf), ...spreading.projects]);
  const hasCode = changed.some(isCode);
  const isNear = ({ reason, file = '' }: BlindSpot): boolean =>
    hasCode && reason === 'computed_import' && near.has(projectOf(file));
  const adding = [...unseen].filter(([file]) => isTest(file)).map(([, { spot }]) => spot);
  const ofUsers = [
    ...adding,
    ...users.flatMap(({ spot, isDoubtful }) => (!isDoubtful && isNear(spot) ? spot : [])),
  ];
  const listed = new Set(tests);
  const causes = new Set(spreading.tests.values());
  const isWorthSaying = (file: string, spread: Spread): boolean =>
    spread === 'untraced' ? causes.size > 0 : spread !== 'dependent' || causes.has(file);
  const around = dependentProjectsFinder(knowledge)([
    ...used,
    ...changed.filter((file) => !isTest(file) && !isProse(file, known.parsed)).map(projectOf),
  ]);
  return {
    tests,
    unlisted: factsOf(knowledge, 'test_inventory')
      .files.filter(({ file, project }) => around.has(project ?? '.') && !listed.has(file))
      .map(({ file }) => file),
    reached,
    others: new Map([
      ...Array.from(
        spreading.tests,
        ([test, cause]) => [test, `may be affected by ${cause}`] as const,
      ),
      ...Array.from(unseen, ([file, { spot }]) => [file, reasonFor(file, spot)] as const),
    ]),
    projects: new Set(projects.map(({ path }) => path).filter((path) => near.has(path))),
    spots: [
      ...[...spreads].flatMap(([file, spread]) =>
        isWorthSaying(file, spread) ? spotFor(file, spread) : [],
      ),
      ...(hasCode ? languageSpots(knowledge) : []),
      ...new Map(ofUsers.map((spot) => [JSON.stringify(spot), spot])).values(),
    ],
  };
}
