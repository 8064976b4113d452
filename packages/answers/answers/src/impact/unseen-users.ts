// The files that may use a changed one in a way that no import shows. `impact` lists the tests that
// reach them, last, and says why.
import {
  factsOf,
  gapsFor,
  isWithin,
  projectFinder,
  reachable,
  type Knowledge,
} from '@codegenie/answer-kit';
import { LANGUAGES } from '@codegenie/code/languages';
import { languageOf } from '@codegenie/code/link';
import { groupedBy } from '@codegenie/probes/facts';
import { isTestSupport, type BlindSpot } from './blind-spots';
import type { Import } from './dependents';
import type { Evidence } from './evidence';
import { namesStarter, scansForCode, STARTERS, STARTING_NAMES, startsApplication } from './loaders';
import { unresolvedImports } from './unresolved';

export interface UnseenUser {
  readonly file: string;
  readonly spot: BlindSpot;
  /** Whether it may use the code of this project. */
  mayUse(project: string): boolean;
}

const BUILT_OUTPUT = /^\.{1,2}\/(?:.*\/)?(?:dist|lib|build|out|es|esm|cjs)(?:-\w+)?(?:\/|$)/;
const IMPORTING_LANGUAGES = LANGUAGES.flatMap(({ unreadImporters = [] }) => unreadImporters);

/** For each project: itself, those inside it, and all that they depend on. */
function visibleFrom(knowledge: Knowledge): (project: string) => ReadonlySet<string> {
  const { projects } = factsOf(knowledge, 'build_system');
  const byPath = groupedBy(projects, ({ path }) => path);
  const known = new Map<string, Set<string>>();
  return (project) => {
    const starts = [project, ...[...byPath.keys()].filter((path) => isWithin(project, path))];
    const found =
      known.get(project) ??
      reachable(starts, (path) => byPath.get(path)?.flatMap((one) => one.depends_on) ?? []);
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

/** `computed` are the computed imports that start with nothing fixed. */
export function unseenUsers(
  knowledge: Knowledge,
  computed: readonly Import[],
  { symbols, read }: Evidence,
): UnseenUser[] {
  const { files, imports } = factsOf(knowledge, 'code_map');
  const tests = factsOf(knowledge, 'test_inventory').files;
  const projectsOf = projectFinder(factsOf(knowledge, 'build_system').projects);
  const projectOf = (file: string): string => projectsOf(file)[0]?.path ?? '.';
  const visible = visibleFrom(knowledge);
  const parsed = new Set(files.map(({ file }) => file));
  const isTest = new Set(tests.map(({ file }) => file));
  const runsTests = (file: string): boolean => isTest.has(file) || isTestSupport(file);
  const user = (
    spot: BlindSpot & { file: string },
    scope: 'own' | 'visible' | 'all' = 'visible',
  ): UnseenUser => ({
    file: spot.file,
    spot,
    mayUse: (project) =>
      scope === 'all' ||
      (scope === 'own'
        ? project === projectOf(spot.file)
        : visible(projectOf(spot.file)).has(project)),
  });
  const starter = (file: string, line?: number): UnseenUser =>
    user({
      reason: 'started_program',
      message: 'it starts a program or a whole application, which may be this one',
      file,
      line,
    });
  const autoImporting = gapsFor(knowledge, { topics: ['imports'] }).filter(
    ({ kind }) => kind === 'unread_format',
  );
  return [
    ...computed.map(({ file, line }) =>
      user(
        {
          reason: 'computed_import',
          message: 'what it imports is decided at run time',
          file,
          line,
        },
        'own',
      ),
    ),
    ...(knowledge.outputs.code_map?.warnings ?? []).flatMap(({ file, line }) =>
      file !== undefined && languageOf(file) && !parsed.has(file)
        ? user({ reason: 'unparsed_file', message: 'its imports cannot be read', file, line })
        : [],
    ),
    ...imports
      .filter(
        ({ file, specifier }) =>
          runsTests(file) && (STARTERS.test(specifier ?? '') || startsApplication(specifier ?? '')),
      )
      .map(({ file, line }) => starter(file, line)),
    ...imports
      .filter(({ specifier, target }) => target === null && BUILT_OUTPUT.test(specifier ?? ''))
      .map(({ file, line }) =>
        user({
          reason: 'computed_import',
          message: 'it imports what a build writes, which may come from any source file',
          file,
          line,
        }),
      ),
    ...imports
      .filter(({ specifier }) => scansForCode(specifier ?? ''))
      .map(({ file, line }) =>
        user({ reason: 'computed_import', message: 'it searches for code to load', file, line }),
      ),
    ...unresolvedImports(knowledge).map(({ row: { file, line }, namesakes }): UnseenUser => {
      const message = "an import cannot be followed, and may lead to the repository's code";
      const one = user({ reason: 'unresolved_import', message, file, line });
      const homes = new Set(namesakes.map(projectOf));
      return homes.size > 0 ? { ...one, mayUse: (project) => homes.has(project) } : one;
    }),
    ...STARTING_NAMES.flatMap((name) => symbols?.mentioning(name) ?? [])
      .filter((file) => runsTests(file) && namesStarter(file, read?.(file)))
      .map((file) => starter(file)),
    ...tests.flatMap(({ file, kind }) => {
      // Cargo builds a package's programs for the tests in its `tests` folder.
      const isOfCargo = /(?:^|\/)tests\/.*\.rs$/.test(file);
      if (isOfCargo && (!symbols || read?.(file).includes('CARGO_BIN_EXE_'))) return starter(file);
      if (kind === 'e2e')
        return user(
          { reason: 'started_program', message: 'an end-to-end test can run any code', file },
          'all',
        );
      if (!parsed.has(file))
        return user({ reason: 'unparsed_language', message: 'its imports are not read', file });
      const config = autoImporting.find(
        (gap) => gap.message.includes('automatically') && projectOf(gap.file) === projectOf(file),
      );
      const spot = {
        reason: 'auto_import',
        message: 'names are imported automatically here',
        file: config?.file,
      } as const;
      return config ? { ...user({ ...spot, file }, 'own'), spot } : [];
    }),
  ];
}
