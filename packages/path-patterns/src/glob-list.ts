import { expandBraces } from './braces';
import { compileGlob, type Glob } from './glob';
import { hasWildcard } from './segment';

/** Tests a relative, `/`-separated path. */
export type PathTest = (path: string) => boolean;

interface Rule extends Glob {
  readonly position: number;
  readonly includes: boolean;
}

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

/** What a name alone decides, or else the rules that its folder must decide between, strongest first. */
export type Verdict = boolean | readonly Rule[];

/** The first half of matching. It is done once for each distinct name where many paths are matched. */
export function compileNames(patterns: readonly string[]): (name: string) => Verdict {
  const byTail = new Map<string, Rule[]>();
  const unindexed: Rule[] = [];
  for (const rule of toRules(patterns).reverse()) {
    const tail = tailOf(rule.namePattern);
    const group = hasWildcard(tail) || tail.includes(']') ? unindexed : byTail.get(tail);
    if (group) group.push(rule);
    else byTail.set(tail, [rule]);
  }
  const merged = new Map<string, readonly Rule[]>();
  function rulesFor(tail: string): readonly Rule[] {
    const indexed = byTail.get(tail);
    if (!indexed) return unindexed;
    if (!merged.has(tail))
      merged.set(
        tail,
        [...indexed, ...unindexed].sort((a, b) => b.position - a.position),
      );
    return merged.get(tail) ?? unindexed;
  }
  return (name) => {
    let matching: Rule[] | undefined;
    for (const rule of rulesFor(tailOf(name))) {
      if (!rule.matchesName(name)) continue;
      if (rule.isInAnyFolder && !matching) return rule.includes;
      (matching ??= []).push(rule);
      if (rule.isInAnyFolder) break;
    }
    return matching ?? false;
  };
}

export function decideByFolder(rules: readonly Rule[], folder: string): boolean {
  for (const rule of rules) if (rule.matchesFolder(folder)) return rule.includes;
  return false;
}

/**
 * Compiles a list of globs in which the last match decides and `!` negates. It knows `*`, `?`,
 * `**`, `[a-z]`, `{a,b}` and `\`; a leading dot is an ordinary character.
 */
export function compileGlobs(patterns: readonly string[]): PathTest {
  const verdictOn = compileNames(patterns);
  return (path) => {
    const slash = path.lastIndexOf('/');
    const verdict = verdictOn(path.slice(slash + 1));
    return typeof verdict === 'boolean'
      ? verdict
      : decideByFolder(verdict, slash < 0 ? '' : path.slice(0, slash));
  };
}
