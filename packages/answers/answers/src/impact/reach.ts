// Walks from the changed files to all that use them: by imports, by the rules of a language, by
// naming them, and by using what they stand in for.
import { reachable, type Knowledge } from '@codegenie/answer-kit';
import { dependentsFinder, packageUsers, unitOf, type Import } from './dependents';
import type { Bump } from './bumps';
import type { Evidence } from './evidence';
import { prefixOf } from './mentions';
import { namingIn } from './naming';
import { standInFinder } from './stand-ins';

export interface Step {
  /** The changed file that it was reached from. */
  readonly origin: string;
  /** How many uses lie between the two. */
  readonly distance: number;
  /** The folder above `origin` that a string names, if nothing closer leads to it. */
  readonly folder?: string;
  /** The last of those uses is no import, but a name in a string, a pattern or a stand-in. */
  readonly isByName?: boolean;
}

export interface Graph {
  /** Adds all that these files reach, and gives what is new, nearest first. */
  walk(starts: readonly string[]): Map<string, Step>;
  /** Whether a walk from this file alone would come to a test. */
  leadsToTest(file: string): boolean;
  /** The computed imports that could load anything. */
  readonly computed: readonly Import[];
}

export interface Known {
  /** Manifests, locks and the files that state a runtime. */
  readonly settings: ReadonlySet<string>;
  readonly imports: readonly Import[];
  readonly parsed: ReadonlySet<string>;
  readonly imported: ReadonlySet<string>;
  readonly tests: ReadonlySet<string>;
  /** The folder of a file's project. */
  readonly projectOf: (file: string) => string;
}

/** Languages in which a use can have no row in the code map, as `super::total()` has none. */
const USED_WITHOUT_ROW = /\.(?:kt|rs|rb)$/;
const MOST_NAMESAKES = 500;

/** The files that the symbols show to use a definition of this one. It costs too much to ask of each file on the way. */
function exactUsers(file: string, { symbols }: Evidence): string[] {
  if (!symbols || !USED_WITHOUT_ROW.test(file)) return [];
  return symbols
    .definedIn(file)
    .filter(({ kind }) => kind !== 'module' && kind !== 'mixin' && kind !== 'field')
    .filter(({ name }) => symbols.mentioning(name).length <= MOST_NAMESAKES)
    .flatMap((one) => symbols.references(one))
    .flatMap((use) => (use.certainty === 'exact' ? use.file : []));
}

export function graphOf(
  knowledge: Knowledge,
  changed: readonly string[],
  known: Known,
  bump: Bump,
  evidence: Evidence,
): Graph {
  const { imports, tests } = known;
  const { read } = evidence;
  const dependentsOf = dependentsFinder(knowledge.files, imports, tests);
  const users = packageUsers(
    knowledge,
    changed.filter((file) => !bump.files.has(file)),
  );
  const isChanged = new Set(changed);
  const naming = read && namingIn(knowledge, known, isChanged, read);
  const usersOfOriginal = standInFinder(knowledge, known, evidence);
  const computed = imports
    .filter(({ specifier }) => specifier === null)
    .map((row) => ({ row, canLoad: read && prefixOf(row, read) }));

  function usersOf(file: string): string[] {
    if (bump.files.has(file)) return [...bump.importers.keys()];
    return [
      ...dependentsOf(file),
      ...(users.get(file) ?? []),
      ...(isChanged.has(file) ? exactUsers(file, evidence) : []),
    ];
  }

  function namersOf(file: string): string[] {
    const loaders = tests.has(file) ? [] : computed.filter(({ canLoad }) => canLoad?.(file));
    return [
      ...loaders.map(({ row }) => row.file),
      ...(naming?.of(file) ?? []),
      ...usersOfOriginal(file),
    ];
  }

  const seen = new Set<string>();
  /** For each file, those that it was found to use. */
  const used = new Map<string, string[]>();
  let tested: Set<string> | undefined;
  return {
    leadsToTest(file): boolean {
      // A unit's users are given for only one of its files.
      const keyOf = (one: string): string => (tests.has(one) ? one : (unitOf(one) ?? one));
      const starts = [...seen].filter((one) => tests.has(one));
      tested ??= new Set(
        Array.from(
          reachable(starts, (one) => used.get(one) ?? []),
          keyOf,
        ),
      );
      return tested.has(keyOf(file));
    },
    computed: computed.filter(({ canLoad }) => !canLoad).map(({ row }) => row),
    walk(starts): Map<string, Step> {
      const found = new Map<string, Step>();
      const add = (file: string, step: Step): void => {
        if (!seen.has(file)) found.set(file, step);
        seen.add(file);
      };
      for (const origin of starts) add(origin, { origin, distance: 0 });
      const addUser = (user: string, file: string, step: Step): void => {
        add(user, { ...step, distance: step.distance + 1 });
        if (!used.get(user)?.push(file)) used.set(user, [file]);
      };
      for (const [file, step] of found) {
        for (const user of usersOf(file)) addUser(user, file, { ...step, isByName: false });
        if (bump.files.has(file)) continue;
        for (const user of namersOf(file)) addUser(user, file, { ...step, isByName: true });
        for (const [user, folder] of naming?.ofFolders(file) ?? [])
          addUser(user, file, { ...step, folder, isByName: false });
      }
      return found;
    },
  };
}
