// Walks from the changed files to all that use them: by imports, by the rules of a language, and by
// naming them in a string.
import { factsOf, projectFinder, reachable, type Knowledge } from '@codegenie/answer-kit';
import { dependentsFinder, packageUsers, unitOf, type Import } from './dependents';
import type { Bump } from './bumps';
import type { Evidence } from './evidence';
import { mentionFinder, prefixOf, type Mentions } from './mentions';

export interface Step {
  /** The changed file that it was reached from. */
  readonly origin: string;
  /** How many uses lie between the two. */
  readonly distance: number;
  /** The folder above `origin` that a string names, if nothing closer leads to it. */
  readonly folder?: string;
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
}

/** In other languages, code is loaded by its module's name and not by its path. */
const NAMED_BY_PATH = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|rb|php)$/;

/** Those that are no code, and can name a set-up file. */
const RUNNER_SETTINGS = /(?:^|\/)(?:\.mocharc\.\w+|jest[\w.-]*\.json)$/;

function lazyMentions(
  knowledge: Knowledge,
  { parsed }: Known,
  read: (file: string) => string,
): (isCode: boolean) => Mentions {
  const projectsOf = projectFinder(factsOf(knowledge, 'build_system').projects);
  const projectOf = (file: string): string => projectsOf(file)[0]?.path ?? '.';
  const known = new Map<boolean, Mentions>();
  return (isCode) => {
    const sources = (): string[] =>
      isCode
        ? knowledge.files.filter((file) =>
            (parsed.has(file) ? NAMED_BY_PATH : RUNNER_SETTINGS).test(file),
          )
        : [...parsed];
    const found = known.get(isCode) ?? mentionFinder(sources(), read, projectOf);
    known.set(isCode, found);
    return found;
  };
}

export function graphOf(
  knowledge: Knowledge,
  changed: readonly string[],
  known: Known,
  bump: Bump,
  { read }: Evidence,
): Graph {
  const { imports, parsed, imported, tests } = known;
  const dependentsOf = dependentsFinder(knowledge.files, imports, tests);
  const users = packageUsers(
    knowledge,
    changed.filter((file) => !bump.files.has(file)),
  );
  const mentions = read && lazyMentions(knowledge, known, read);
  const isChanged = new Set(changed);
  const computed = imports
    .filter(({ specifier }) => specifier === null)
    .map((row) => ({ row, canLoad: read && prefixOf(row, read) }));

  function naming(file: string): string[] {
    if (!parsed.has(file)) return isChanged.has(file) ? (mentions?.(false).ofData(file) ?? []) : [];
    const mayBeNamed =
      NAMED_BY_PATH.test(file) && !tests.has(file) && (!imported.has(file) || isChanged.has(file));
    return mayBeNamed ? (mentions?.(true).ofCode(file) ?? []) : [];
  }

  function namingFolders(file: string): Iterable<[user: string, folder: string]> {
    const isData = isChanged.has(file) && !parsed.has(file) && !bump.files.has(file);
    return (isData && mentions?.(false).ofFolders(file)) || [];
  }

  function usersOf(file: string): string[] {
    if (bump.files.has(file)) return [...bump.importers.keys()];
    const loaders = tests.has(file) ? [] : computed.filter(({ canLoad }) => canLoad?.(file));
    return [
      ...dependentsOf(file),
      ...(users.get(file) ?? []),
      ...loaders.map(({ row }) => row.file),
      ...naming(file),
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
        for (const user of usersOf(file)) addUser(user, file, step);
        for (const [user, folder] of namingFolders(file)) addUser(user, file, { ...step, folder });
      }
      return found;
    },
  };
}
