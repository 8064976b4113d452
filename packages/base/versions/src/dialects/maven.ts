// Maven 3's order: a hyphen, or a change between digits and letters, opens a nested list.
import { compareKeys, type Dialect, type Key } from '../dialect';

type Item = number | string | Item[];

const QUALIFIERS = ['alpha', 'beta', 'milestone', 'rc', 'snapshot', '', 'sp'];
const ALIASES = new Map(Object.entries({ ga: '', final: '', release: '', cr: 'rc' }));
const INITIALS = new Map(Object.entries({ a: 'alpha', b: 'beta', m: 'milestone' }));

function isNothing(item: Item): boolean {
  return typeof item === 'object' ? item.length === 0 : !item;
}

/** Drops what counts for nothing at the end of a list, and before its nested list. */
function trimmed(items: readonly Item[], nested: Item[]): Item[] {
  const kept = items.slice(0, items.findLastIndex((item) => !isNothing(item)) + 1);
  return nested.length > 0 ? [...kept, nested] : kept;
}

function parse(text: string): Item | undefined {
  if (!/^\d[\w.+-]*$/.test(text)) return undefined;
  const tokens = text.toLowerCase().match(/\d+|[^\d.-]+|[.-]/g) ?? [];
  let level: Item[] = [];
  const levels = [level];
  const nest = (): void => void levels.push((level = []));
  for (const [index, token] of tokens.entries()) {
    const isAfterSeparator = /^[.-]$/.test(tokens[index - 1] ?? '.');
    const next = tokens[index + 1];
    if (token === '.' || token === '-') {
      if (isAfterSeparator) level.push(0);
      if (token === '-') nest();
    } else if (/^\d/.test(token)) {
      if (!isAfterSeparator) nest();
      level.push(Number(token));
    } else {
      const isCounted = /^\d/.test(next ?? '');
      // `1.0.RC1` is `1.0-RC1`.
      if (!isAfterSeparator || (level.length > 0 && (isCounted || next === undefined))) nest();
      level.push((isCounted ? INITIALS.get(token) : undefined) ?? ALIASES.get(token) ?? token);
    }
  }
  return levels.reduceRight<Item[]>((nested, items) => trimmed(items, nested), []);
}

/** A qualifier comes before a list, and a list before a number. */
function keyOf(item: Item): Key {
  if (typeof item !== 'string') return typeof item === 'number' ? [2, item] : [1];
  return [0, QUALIFIERS.includes(item) ? QUALIFIERS.indexOf(item) : item];
}

function nothingLike(item: Item | undefined): Item {
  if (typeof item === 'object') return [];
  return typeof item === 'number' ? 0 : '';
}

function compare(a: Item, b: Item): number {
  if (typeof a !== 'object' || typeof b !== 'object') return compareKeys(keyOf(a), keyOf(b));
  for (let index = 0; index < Math.max(a.length, b.length); index += 1) {
    const order = compare(a[index] ?? nothingLike(b[index]), b[index] ?? nothingLike(a[index]));
    if (order !== 0) return order;
  }
  return 0;
}

export const maven: Dialect<Item> = {
  parse,
  compare,
  earliest: '-alpha-alpha',
  pessimistic: ['~>', '~='],
  admitsPrereleases: true,
};
