import { compileGlobs, indexByGlob, type PathTest } from '@codegenie/path-patterns';
import type { Dialect, Rule } from './facts';

interface Compiled {
  readonly rule: Rule;
  /** Any other glob of the rule only adds what is inside this one's matches. */
  readonly glob: string;
  readonly matches: PathTest;
}

/** Like gitignore's, but `dir/*` goes one level deep, and brackets are plain text. */
function gitHubGlobs(pattern: string): string[] {
  const body = pattern
    .replace(/\\.|[[\]{}]/g, (found) => (found.length > 1 ? found : `\\${found}`))
    .replace(/\/$/, '');
  if (body === '') return ['**'];
  const glob = body.includes('/') ? body.replace(/^\//, '') : `**/${body}`;
  if (pattern.endsWith('/')) return [`${glob}/**`];
  return pattern.endsWith('/*') ? [glob] : [glob, `${glob}/**`];
}

/** Only a leading slash anchors, and only a trailing one takes in a folder's contents. */
function gitLabGlobs(pattern: string): string[] {
  const body = pattern
    .replace(/^!/, '')
    .replace(/\\.|[{}]/g, (found) => (found.length > 1 ? found : `\\${found}`));
  const glob = body.startsWith('/') ? body.slice(1) : `**/${body}`;
  return [body.endsWith('/') ? `${glob}**` : glob];
}

function compile(rule: Rule, dialect: Dialect): Compiled {
  const globs = dialect === 'github' ? gitHubGlobs(rule.pattern) : gitLabGlobs(rule.pattern);
  const matches = compileGlobs(globs.map((glob) => glob.replace(/^!/, '\\!')));
  return { rule, glob: globs[0] ?? '', matches };
}

/** A function from a path to the rules that decide its owners: the last match in each section. */
export function compileOwnership(
  rules: readonly Rule[],
  dialect: Dialect,
): (path: string) => Rule[] {
  const rulesFor = indexByGlob(
    rules.map((rule) => compile(rule, dialect)),
    ({ glob }) => glob,
  );
  return (path) => {
    const deciding = new Map<string, Rule>();
    for (const { rule, matches } of rulesFor(path)) {
      if (!matches(path)) continue;
      const section = rule.section?.toLowerCase() ?? '';
      // What a section has excluded, a later line cannot take back.
      if (!deciding.get(section)?.pattern.startsWith('!')) deciding.set(section, rule);
    }
    return [...deciding.values()];
  };
}
