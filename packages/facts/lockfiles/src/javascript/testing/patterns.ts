import { compileGlobs, type PathTest } from '@codegenie/path-patterns';
import { joined } from '../../testing/paths';
import type { CompileRegex } from '../../testing/survey';

/** Stands for the repository's own place, since regular expressions see absolute paths. */
const ROOT = '/_';
const MOST_PATTERNS = 200;

/** Extended globs as braces. A repetition is taken to happen once, and a negation to match anything. */
function withBraces(glob: string): string {
  return glob.replace(/([?*+@!]?)\(([^()]*)\)/g, (_all, sign: string, options: string) =>
    sign === '!' ? '*' : `{${/[?*]/.test(sign) ? ',' : ''}${options.replaceAll('|', ',')}}`,
  );
}

/** Whether a path matches, where patterns start at `folder`. Those after `regex:` are regular expressions. */
export function matcherOf(
  folder: string,
  patterns: readonly string[],
  compileRegex: CompileRegex,
): PathTest {
  const base = folder.replace(/[\\*?[\]{}!]/g, '\\$&');
  const some = patterns.slice(0, MOST_PATTERNS);
  const matchesGlob = compileGlobs(
    some
      .filter((pattern) => !pattern.startsWith('regex:'))
      .map((pattern) => {
        const sign = /^!(?!\()/.test(pattern) ? '!' : '';
        return (
          sign +
          joined(base, `./${withBraces(pattern.slice(sign.length).replace('<rootDir>', '.'))}`)
        );
      }),
  );
  const rootDir = joined(ROOT, folder).replace(/[^\w/-]/g, '\\$&');
  const regexes = some.flatMap((pattern) =>
    pattern.startsWith('regex:')
      ? (compileRegex(pattern.slice('regex:'.length).replace('<rootDir>', () => rootDir)) ?? [])
      : [],
  );
  return (path) => matchesGlob(path) || regexes.some((matches) => matches(`${ROOT}/${path}`));
}

export function canMatch(pattern: string, compileRegex: CompileRegex): boolean {
  return (
    !pattern.startsWith('regex:') || compileRegex(pattern.slice('regex:'.length)) !== undefined
  );
}
