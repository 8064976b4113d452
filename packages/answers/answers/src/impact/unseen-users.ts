// The files that may use a changed one in a way that no import shows. `impact` lists the tests that
// reach them, last, and says why.
import { factsOf, gapsFor, isWithin, reachable, type Knowledge } from '@codegenie/answer-kit';
import { LANGUAGES } from '@codegenie/code/languages';
import { languageOf } from '@codegenie/code/link';
import { groupedBy } from '@codegenie/probes/facts';
import type { BlindSpot } from './blind-spots';
import type { Import } from './dependents';
import type { Evidence } from './evidence';
import { isTestSupport } from './file-kinds';
import { reflects, scansForCode, STARTERS, startsApplication, startsProgram } from './loaders';
import type { Known } from './reach';
import { unresolvedImports } from './unresolved';

export interface UnseenUser {
  readonly file: string;
  readonly spot: BlindSpot;
  /** Most such files use nothing of the repository, so its tests are no sign that a change is tested. */
  readonly isDoubtful?: boolean;
  /** Whether it may use the code of this project. */
  mayUse(project: string): boolean;
}

const BUILT_OUTPUT = /^\.{1,2}\/(?:.*\/)?(?:dist|lib|build|out|es|esm|cjs)(?:-\w+)?(?:\/|$)/;
const TEST_HELPERS = /(?:^|\/)(?:test(?:ing|[-_]?(?:utils?|support|helpers?))|e2e)\//i;
const OF_CARGO = /(?:^|\/)tests\/.*\.rs$/;
const IMPORTING_LANGUAGES = LANGUAGES.flatMap(({ unreadImporters = [] }) => unreadImporters);

/** For each project: itself, those inside it, and all that they depend on. */
function visibleFrom(knowledge: Knowledge): (project: string) => ReadonlySet<string> {
  const { projects } = factsOf(knowledge, 'build_system');
  const uses = new Map(
    Array.from(
      groupedBy(projects, ({ path }) => path),
      ([path, same]) => [path, same.flatMap((one) => one.depends_on)],
    ),
  );
  const known = new Map<string, Set<string>>();
  return (project) => {
    const inside = (): string[] => [...uses.keys()].filter((path) => isWithin(project, path));
    const found =
      known.get(project) ?? reachable([project, ...inside()], (path) => uses.get(path) ?? []);
    known.set(project, found);
    return found;
  };
}

export function languageSpots(knowledge: Knowledge): BlindSpot[] {
  return Object.keys(factsOf(knowledge, 'language_detection').language_stack.counts)
    .filter((name) => IMPORTING_LANGUAGES.includes(name))
    .map((name) => ({
      reason: 'unparsed_language',
      message: `imports in ${name} files are not read`,
    }));
}

type Scope = 'own' | 'visible' | 'all';
type UserOf = (spot: BlindSpot & { file: string }, scope?: Scope) => UnseenUser;

interface Search {
  readonly knowledge: Knowledge;
  readonly userOf: UserOf;
  readonly projectOf: (file: string) => string;
  readonly runsTests: (file: string) => boolean;
  readonly read: Evidence['read'];
}

function starters({ knowledge, userOf, runsTests, read }: Search): UnseenUser[] {
  const { files, imports } = factsOf(knowledge, 'code_map');
  const message = 'it starts a program or a whole application, which may be this one';
  const byImport = imports.filter(
    ({ file, specifier }) =>
      specifier !== null &&
      (STARTERS.test(specifier) || startsApplication(specifier)) &&
      runsTests(file),
  );
  // Cargo builds a package's programs for the tests in its `tests` folder.
  const byText = [...new Set([...files, ...imports].map(({ file }) => file))].filter(
    (file) => runsTests(file) && (read ? startsProgram(file, read) : OF_CARGO.test(file)),
  );
  return [
    ...byImport.map(({ file, line }) => userOf({ reason: 'started_program', message, file, line })),
    ...byText.map((file) => ({
      ...userOf({ reason: 'started_program', message, file }),
      isDoubtful: !OF_CARGO.test(file),
    })),
  ];
}

function loaders(search: Search, computed: readonly Import[]): UnseenUser[] {
  const { knowledge, userOf, runsTests, read } = search;
  const { files, imports } = factsOf(knowledge, 'code_map');
  const loader = (message: string, file: string, line?: number, scope?: Scope): UnseenUser =>
    userOf(
      { reason: 'computed_import', message, file, ...(line !== undefined && { line }) },
      scope ?? (runsTests(file) ? 'visible' : 'own'),
    );
  const built = 'it imports what a build writes, which may come from any source file';
  return [
    ...computed.map(({ file, line }) =>
      loader('what it imports is decided at run time', file, line),
    ),
    ...imports
      .filter(({ specifier, target }) => target === null && BUILT_OUTPUT.test(specifier ?? ''))
      .map(({ file, line }) => loader(built, file, line, 'visible')),
    ...[
      ...imports
        .filter(({ specifier }) => scansForCode(specifier ?? ''))
        .map(({ file, line }) => loader('it searches for code to load', file, line, 'visible')),
      ...files
        .filter(({ file }) => read && reflects(file, read))
        .map(({ file }) => loader('it loads code by reflection', file)),
    ].map((one) => ({ ...one, isDoubtful: true })),
  ];
}

function unresolved({ knowledge, userOf, projectOf }: Search): UnseenUser[] {
  const message = "an import cannot be followed, and may lead to the repository's code";
  return unresolvedImports(knowledge, projectOf).map(({ row: { file, line }, homes }) => {
    const one = userOf({ reason: 'unresolved_import', message, file, line });
    const mayUse = (project: string): boolean =>
      homes ? homes.some((some) => some.has(project)) : one.mayUse(project);
    return { ...one, mayUse, isDoubtful: true };
  });
}

function unread({ knowledge, userOf, projectOf }: Search): UnseenUser[] {
  const parsed = new Set(factsOf(knowledge, 'code_map').files.map(({ file }) => file));
  const autoImporting = gapsFor(knowledge, { topics: ['imports'] }).filter(
    ({ kind }) => kind === 'unread_format',
  );
  return [
    ...(knowledge.outputs.code_map?.warnings ?? []).flatMap(({ file, line }) =>
      file !== undefined && languageOf(file) && !parsed.has(file)
        ? userOf({ reason: 'unparsed_file', message: 'its imports cannot be read', file, line })
        : [],
    ),
    ...factsOf(knowledge, 'test_inventory').files.flatMap(({ file, kind }) => {
      if (kind === 'e2e')
        return userOf(
          { reason: 'started_program', message: 'an end-to-end test can run any code', file },
          'all',
        );
      if (!parsed.has(file))
        return userOf({ reason: 'unparsed_language', message: 'its imports are not read', file });
      const config = autoImporting.find(
        (gap) => gap.message.includes('automatically') && projectOf(gap.file) === projectOf(file),
      );
      const spot = {
        reason: 'auto_import',
        message: 'names are imported automatically here',
        file: config?.file,
      } as const;
      return config ? { ...userOf({ ...spot, file }, 'own'), spot } : [];
    }),
  ];
}

/** `computed` are the computed imports that start with nothing fixed. */
export function unseenUsers(
  knowledge: Knowledge,
  { tests, projectOf }: Known,
  computed: readonly Import[],
  { read }: Evidence,
): UnseenUser[] {
  const visible = visibleFrom(knowledge);
  const runsTests = (file: string): boolean =>
    tests.has(file) || isTestSupport(file) || TEST_HELPERS.test(file);
  const userOf: UserOf = (spot, scope = 'visible') => {
    const home = projectOf(spot.file);
    const mayUse = (project: string): boolean =>
      scope === 'all' || (scope === 'own' ? project === home : visible(home).has(project));
    return { file: spot.file, spot, mayUse };
  };
  const search = { knowledge, userOf, projectOf, runsTests, read };
  const all = [...loaders(search, computed), ...starters(search), ...unread(search)];
  // A test is listed for the first of these that it reaches, so the doubtful ones come last.
  return [...all, ...unresolved(search)].sort(
    (a, b) => Number(a.isDoubtful ?? false) - Number(b.isDoubtful ?? false),
  );
}
