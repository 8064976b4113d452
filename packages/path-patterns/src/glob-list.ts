import { expandBraces } from './braces';
import { compileGlob, type Glob } from './glob';
import { hasWildcard } from './segment';

/** Tests a relative, `/`-separated path. */
export type PathTest = (path: string) => boolean;

interface Rule extends Glob {
  readonly position: number;
  readonly includes: boolean;
}

const NO_RULES: readonly Rule[] = [];

/** The text from a name's last dot, or the whole name: what rules are indexed by. */
function tailOf(name: string): string {
  return name.slice(Math.max(0, name.lastIndexOf('.')));
}

function toRules(patterns: readonly string[]): Rule[] {
  return patterns.flatMap((pattern, position) => {
    const includes = !pattern.startsWith('!');
    const globs = expandBraces(includes ? pattern : pattern.slice(1));
    return globs.map((glob) => ({ ...compileGlob(glob), position, includes }));
  });
}

/**
 * Compiles a list of globs in which the last match decides and `!` negates. It knows `*`, `?`,
 * `**`, `[a-z]`, `{a,b}` and `\`; a leading dot is an ordinary character.
 */
export function compileGlobs(patterns: readonly string[]): PathTest {
  const byTail = new Map<string, Rule[]>();
  const unindexed: Rule[] = [];
  for (const rule of toRules(patterns).reverse()) {
    const tail = tailOf(rule.namePattern);
    if (hasWildcard(tail) || tail.includes(']')) unindexed.push(rule);
    else byTail.set(tail, [...(byTail.get(tail) ?? []), rule]);
  }
  return (path) => {
    const slash = path.lastIndexOf('/');
    const name = path.slice(slash + 1);
    let winner: Rule | undefined;
    for (const rules of [byTail.get(tailOf(name)) ?? NO_RULES, unindexed]) {
      for (const rule of rules) {
        if (winner && rule.position < winner.position) break;
        if (rule.matchesName(name) && rule.matchesFolder(slash < 0 ? '' : path.slice(0, slash))) {
          winner = rule;
          break;
        }
      }
    }
    return winner?.includes ?? false;
  };
}
