// What a Python expression is without running it. Anything computed is undefined.
import { isWord, splitAt, type Token } from './source-tree';
import type { Stated } from './toml-requirements';

/** A list has only its literal strings, and a dict only its literal keys. */
export type Literal =
  | { readonly kind: 'string'; readonly stated: Stated }
  | { readonly kind: 'list'; readonly items: readonly Stated[] }
  | { readonly kind: 'dict'; readonly entries: Names };

export type Names = ReadonlyMap<string, Literal | undefined>;

/** Lists that are made of each other could otherwise double at every line. */
const MOST_ITEMS = 2000;

function listOf(parts: readonly (readonly Stated[])[]): Literal {
  const items: Stated[] = [];
  for (const part of parts) items.push(...part.slice(0, MOST_ITEMS - items.length));
  return { kind: 'list', items };
}

function itemsOf(literal: Literal | undefined): readonly Stated[] {
  return literal?.kind === 'list' ? literal.items : [];
}

function elementOf(tokens: readonly Token[], names: Names): readonly Stated[] {
  if (isWord(tokens[0], '*')) return itemsOf(literalOf(tokens.slice(1), names));
  const literal = literalOf(tokens, names);
  return literal?.kind === 'string' ? [literal.stated] : [];
}

/** The entries of a dict, or the keyword arguments of a call. */
export function entriesOf(group: Token, names: Names): Names {
  const entries = new Map<string, Literal | undefined>();
  for (const [key, ...rest] of splitAt(group.children, ',')) {
    const spread = isWord(key, '**') ? literalOf(rest, names) : undefined;
    if (spread?.kind === 'dict')
      for (const [name, value] of [...spread.entries].slice(0, MOST_ITEMS))
        entries.set(name, value);
    else if (key && isWord(rest[0], key.kind === 'string' ? ':' : '='))
      entries.set(key.text, literalOf(rest.slice(1), names));
  }
  return entries;
}

function groupOf(group: Token, names: Names): Literal | undefined {
  const { text, children } = group;
  const has = (word: string): boolean => children.some((token) => isWord(token, word));
  if (has('for')) return undefined;
  if (text === '{' && (has(':') || has('**')))
    return { kind: 'dict', entries: entriesOf(group, names) };
  if (text === '(' && !has(',')) return literalOf(children, names);
  return listOf(splitAt(children, ',').map((element) => elementOf(element, names)));
}

function termOf(tokens: readonly Token[], names: Names): Literal | undefined {
  const [first, second] = tokens;
  if (!first) return undefined;
  if (tokens.every(({ kind }) => kind === 'string'))
    return {
      kind: 'string',
      stated: { value: tokens.map(({ text }) => text).join(''), line: first.line },
    };
  if (!second) return first.kind === 'group' ? groupOf(first, names) : names.get(first.text);
  return tokens.length === 2 && isWord(first, 'dict') && second.kind === 'group'
    ? { kind: 'dict', entries: entriesOf(second, names) }
    : undefined;
}

export function literalOf(tokens: readonly Token[], names: Names): Literal | undefined {
  if (tokens.some((token) => isWord(token, 'if'))) return undefined;
  const terms = splitAt(tokens, '+').map((term) => termOf(term, names));
  if (terms.length <= 1) return terms[0];
  return terms.some((term) => term?.kind === 'list') ? listOf(terms.map(itemsOf)) : undefined;
}

/** The names that are given a value once. Of several assignments, only running the code tells which holds. */
export function namesIn(source: readonly Token[]): Names {
  const assignments = splitAt(source, '\n').filter(
    ([, sign]) => isWord(sign, '=') || isWord(sign, '+='),
  );
  const counts = new Map<string | undefined, number>();
  for (const [name, sign] of assignments)
    if (isWord(sign, '=')) counts.set(name?.text, (counts.get(name?.text) ?? 0) + 1);
  const names = new Map<string, Literal | undefined>();
  for (const [name, sign, ...value] of assignments) {
    if (!name || counts.get(name.text) !== 1) continue;
    // A list that grows keeps what it had, but a string that grows is another string.
    if (isWord(sign, '=')) names.set(name.text, literalOf(value, names));
    else if (names.get(name.text)?.kind === 'string') names.delete(name.text);
  }
  return names;
}
