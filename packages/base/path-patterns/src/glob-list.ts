import { expandBraces } from './braces';
import { compileGlob, compileSubtrees, matchesGlob, type Glob } from './glob';
import { indexByGlob } from './glob-index';
import { compileInitial, hasWildcard, type NameTest } from './segment';

/** Tests a relative, `/`-separated path. */
export type PathTest = (path: string) => boolean;

interface Rule {
  readonly glob: Glob;
  readonly position: number;
  readonly includes: boolean;
  readonly matchesInitial: NameTest;
}

/** The rules that a name may match, strongest first. */
type RuleIndex = (name: string) => readonly Rule[];

const ASCII = 128;
/** Past this, rules that differ only in their folders are too many to try on each path. */
const LONG_LIST = 200;

/** The text from a name's last dot, or the whole name: what rules are indexed by. */
function tailOf(name: string): string {
  return name.slice(Math.max(0, name.lastIndexOf('.')));
}

function toRules(patterns: readonly string[]): Rule[] {
  return patterns.flatMap((pattern, position) => {
    const includes = !pattern.startsWith('!');
    const globs = expandBraces(includes ? pattern : pattern.slice(1));
    const subtrees = compileSubtrees(globs);
    return (subtrees ? [subtrees] : globs.map(compileGlob)).map((glob) => ({
      glob,
      position,
      includes,
      matchesInitial: compileInitial(glob.namePattern),
    }));
  });
}

/** Narrows rules down to those that suit a name's first character. */
function indexByInitial(rules: readonly Rule[]): RuleIndex {
  const byCode: (readonly Rule[] | undefined)[] = [];
  return (name) => {
    const code = name.charCodeAt(0);
    if (name === '' || code >= ASCII) return rules;
    return (byCode[code] ??= rules.filter((rule) => rule.matchesInitial(name.charAt(0))));
  };
}

function indexRules(rules: readonly Rule[]): RuleIndex {
  const byTail = new Map<string, Rule[]>();
  const anyTail: Rule[] = [];
  for (const rule of rules) {
    const tail = tailOf(rule.glob.namePattern);
    const group = hasWildcard(tail) || tail.includes(']') ? anyTail : byTail.get(tail);
    if (group) group.push(rule);
    else byTail.set(tail, [rule]);
  }
  const forOtherTails = indexByInitial(anyTail);
  const indexes = new Map<readonly Rule[], RuleIndex>();
  return (name) => {
    const group = byTail.get(tailOf(name));
    if (!group) return forOtherTails(name);
    let index = indexes.get(group);
    if (!index) {
      index = indexByInitial([...group, ...anyTail].sort((a, b) => b.position - a.position));
      indexes.set(group, index);
    }
    return index(name);
  };
}

/** What a name alone decides, or else the rules that its folder must decide between, strongest first. */
export type Verdict = boolean | readonly Rule[];

/** The first half of matching. */
function verdictOn(name: string, rules: readonly Rule[]): Verdict {
  let matching: Rule[] | undefined;
  for (const rule of rules) {
    if (!rule.glob.matchesName(name)) continue;
    if (rule.glob.isInAnyFolder && !matching) return rule.includes;
    (matching ??= []).push(rule);
    if (rule.glob.isInAnyFolder) break;
  }
  return matching ?? false;
}

export function compileNames(patterns: readonly string[]): (name: string) => Verdict {
  const rulesFor = indexRules(toRules(patterns).reverse());
  return (name) => verdictOn(name, rulesFor(name));
}

/** Names with the same key are judged by the same rules. */
export function groupKeyOf(name: string): string {
  return name.charAt(0) + tailOf(name);
}

/** For names that share a `groupKeyOf`: one verdict on them all where no rule looks further, or else one for each. */
export function compileNameGroups(
  patterns: readonly string[],
): (names: readonly string[]) => Verdict[] {
  const rulesFor = indexRules(toRules(patterns).reverse());
  return (names) => {
    const [first = ''] = names;
    const rules = rulesFor(first);
    const tail = tailOf(first);
    const general = ['*', ...(hasWildcard(tail) ? [] : [`*${tail}`])];
    const isOneForAll = rules.every(({ glob }) => general.includes(glob.namePattern));
    return (isOneForAll ? [first] : names).map((name) => verdictOn(name, rules));
  };
}

export function decideByFolder(rules: readonly Rule[], folder: string): boolean {
  for (const rule of rules) if (rule.glob.matchesFolder(folder)) return rule.includes;
  return false;
}

function compileLongList(patterns: readonly string[]): PathTest {
  const rules = patterns.flatMap((pattern) => {
    const includes = !pattern.startsWith('!');
    const texts = expandBraces(includes ? pattern : pattern.slice(1));
    return texts.map((text) => ({ text, includes, glob: compileGlob(text) }));
  });
  const rulesFor = indexByGlob(rules, ({ text }) => text);
  return (path) =>
    rulesFor(path).findLast(({ glob }) => matchesGlob(glob, path))?.includes ?? false;
}

/**
 * Compiles a list of globs in which the last match decides and `!` negates. It knows `*`, `?`,
 * `**`, `[a-z]`, `{a,b}` and `\`; a leading dot is an ordinary character.
 */
export function compileGlobs(patterns: readonly string[]): PathTest {
  if (patterns.length > LONG_LIST) return compileLongList(patterns);
  const judge = compileNames(patterns);
  return (path) => {
    const slash = path.lastIndexOf('/');
    const verdict = judge(path.slice(slash + 1));
    return typeof verdict === 'boolean'
      ? verdict
      : decideByFolder(verdict, slash < 0 ? '' : path.slice(0, slash));
  };
}
