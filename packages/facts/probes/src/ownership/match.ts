import { compileGlobs, type PathTest } from '@codegenie/path-patterns';
import { groupedBy } from '@codegenie/probe-kit';
import type { Dialect, Rule } from './facts';

interface Compiled {
  readonly rule: Rule;
  readonly position: number;
  /** The folders that the pattern spells out, which every match lies below. */
  readonly prefix: string;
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

function compile(rule: Rule, position: number, dialect: Dialect): Compiled {
  const globs = dialect === 'github' ? gitHubGlobs(rule.pattern) : gitLabGlobs(rule.pattern);
  const literal = /^[^*?[\\!]*/.exec(globs[0] ?? '')?.[0] ?? '';
  const matches = compileGlobs(globs.map((glob) => glob.replace(/^!/, '\\!')));
  return { rule, position, prefix: literal.slice(0, literal.lastIndexOf('/') + 1), matches };
}

/** A function from a path to the rules that decide its owners: the last match in each section. */
export function compileOwnership(
  rules: readonly Rule[],
  dialect: Dialect,
): (path: string) => Rule[] {
  const byPrefix = groupedBy(
    rules.map((rule, position) => compile(rule, position, dialect)),
    ({ prefix }) => prefix,
  );
  return (path) => {
    const matching: Compiled[] = [];
    for (let end = 0; end >= 0; end = path.includes('/', end) ? path.indexOf('/', end) + 1 : -1) {
      for (const compiled of byPrefix.get(path.slice(0, end)) ?? [])
        if (compiled.matches(path)) matching.push(compiled);
    }
    const deciding = new Map<string, Rule>();
    for (const { rule } of matching.sort((a, b) => a.position - b.position)) {
      const section = rule.section?.toLowerCase() ?? '';
      // What a section has excluded, a later line cannot take back.
      if (!deciding.get(section)?.pattern.startsWith('!')) deciding.set(section, rule);
    }
    return [...deciding.values()];
  };
}
