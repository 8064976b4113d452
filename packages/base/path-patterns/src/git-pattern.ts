import { compileGlob, matchesGlob } from './glob';
import { indexByGlob } from './glob-index';

/**
 * Compiles one pattern of a `.gitignore` or `.gitattributes` file, without its `!`. The test takes
 * a path relative to that file's folder. Matching a folder says nothing of what is inside it.
 */
export function compileGitPattern(pattern: string): (path: string, isFolder?: boolean) => boolean {
  const foldersOnly = pattern.endsWith('/');
  const body = foldersOnly ? pattern.slice(0, -1) : pattern;
  const whole = body.includes('/') ? body.replace(/^\//, '') : `**/${body}`;
  const glob = compileGlob(whole);
  const start = whole.replace(/[*?[\\].*/s, '');
  return (path, isFolder = false) =>
    (isFolder || !foldersOnly) && path.startsWith(start) && matchesGlob(glob, path);
}

function withoutTrailingSpaces(line: string): string {
  let end = line.length;
  while (line[end - 1] === ' ' && line[end - 2] !== '\\') end -= 1;
  return line.slice(0, end);
}

/**
 * Compiles the text of a `.gitignore`. The test gives `true` for ignored, `false` for re-included
 * and `undefined` where the file has nothing to say, so that an outer file decides.
 */
export function compileIgnoreFile(
  text: string,
): (path: string, isFolder: boolean) => boolean | undefined {
  const rules = text
    .replace(/^\uFEFF/, '')
    .split(/\r?\n/)
    .map(withoutTrailingSpaces)
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => ({
      ignores: !line.startsWith('!'),
      pattern: line.replace(/^!/, ''),
    }))
    .map((rule) => ({ ...rule, matches: compileGitPattern(rule.pattern) }));
  const rulesFor = indexByGlob(rules, ({ pattern }) => pattern);
  return (path, isFolder) =>
    rulesFor(path).findLast((rule) => rule.matches(path, isFolder))?.ignores;
}
