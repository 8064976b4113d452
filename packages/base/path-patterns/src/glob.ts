import { compileSegment, hasWildcard, matchesSequence, type NameTest } from './segment';

const ANY_FOLDERS = Symbol('**');
/** With the length that `SUBTREE` allows, this keeps the expression within what V8 compiles. */
const MOST_SUBTREES = 50;
const SUBTREE = /^\*\*\/([\w.-][\w./-]{0,100})(?<!\/)\/\*\*$/;

/** A glob in two halves, so that most paths are turned down on their name alone. */
export interface Glob {
  readonly namePattern: string;
  readonly matchesName: NameTest;
  readonly isInAnyFolder: boolean;
  /** Takes `''` for the root. */
  readonly matchesFolder: (folder: string) => boolean;
}

function compileFolders(segments: readonly string[]): (folder: string) => boolean {
  if (segments.length === 1 && segments[0] === '**') return () => true;
  const tokens = segments.map((segment) =>
    segment === '**' ? ANY_FOLDERS : compileSegment(segment),
  );
  // Most folders lack a name that the pattern spells out, and need not be split.
  const literals = segments.filter((segment) => !hasWildcard(segment));
  // Paths arrive sorted, so the same folder is asked about many times in a row.
  let last: { folder: string; matches: boolean } | undefined;
  return (folder) => {
    for (const literal of literals) if (!folder.includes(literal)) return false;
    if (last?.folder !== folder)
      last = { folder, matches: matchesSequence(tokens, folder === '' ? [] : folder.split('/')) };
    return last.matches;
  };
}

/** Compiles a glob that has no braces. A final `**` stands for everything inside. */
export function compileGlob(pattern: string): Glob {
  const segments = pattern.split('/');
  if (segments.at(-1) === '**') segments.push('*');
  const namePattern = segments.pop() ?? '';
  return {
    namePattern,
    isInAnyFolder: segments.length === 1 && segments[0] === '**',
    matchesName: compileSegment(namePattern),
    matchesFolder: compileFolders(segments),
  };
}

/** Globs for all that is inside plainly named folders at any depth, as one. Undefined for any others. */
export function compileSubtrees(patterns: readonly string[]): Glob | undefined {
  const folders = patterns.flatMap((pattern) => SUBTREE.exec(pattern)?.[1] ?? []);
  if (folders.length < patterns.length || folders.length > MOST_SUBTREES) return undefined;
  // A choice between literals has nothing to backtrack over.
  const inside = new RegExp(`(?:^|/)(?:${folders.join('|').replaceAll('.', '\\.')})(?:/|$)`);
  return {
    namePattern: '*',
    isInAnyFolder: false,
    matchesName: () => true,
    matchesFolder: (folder) => inside.test(folder),
  };
}

export function matchesGlob(glob: Glob, path: string): boolean {
  const slash = path.lastIndexOf('/');
  return (
    glob.matchesName(path.slice(slash + 1)) &&
    glob.matchesFolder(slash < 0 ? '' : path.slice(0, slash))
  );
}
