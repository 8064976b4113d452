/** A value in a JSON, YAML or TOML file. */
export type Node = MapNode | ListNode | ScalarNode;

type Written = {
  /** Counted from 1. A map's value has the line of its key; anything else, its own first line. */
  readonly line: number;
  /** A custom YAML tag, such as `!reference`. */
  readonly tag?: string;
};

export type MapNode = Written & {
  readonly kind: 'map';
  readonly entries: ReadonlyMap<string, Node>;
};

export type ListNode = Written & { readonly kind: 'list'; readonly items: readonly Node[] };

export type ScalarNode = Written & {
  readonly kind: 'scalar';
  readonly value: string | number | boolean | null;
  /** A string's content, or the spelling of anything else: `3.10` where the value is 3.1. */
  readonly text: string;
};

export type Plain = ScalarNode['value'] | Plain[] | { [key: string]: Plain };

/** Follows keys through maps and indexes through lists. */
export function at(
  node: Node | undefined,
  ...keys: readonly (string | number)[]
): Node | undefined {
  let found = node;
  for (const key of keys) {
    if (found?.kind === 'map') found = found.entries.get(String(key));
    else if (found?.kind === 'list' && typeof key === 'number') found = found.items[key];
    else return undefined;
  }
  return found;
}

/** The text of any scalar but null. */
export function textOf(node: Node | undefined): string | undefined {
  return node?.kind === 'scalar' && node.value !== null ? node.text : undefined;
}

/** The texts of a field that may be one scalar or a list of them. */
export function textsOf(node: Node | undefined): string[] {
  return oneOrMany(node).flatMap((item) => textOf(item) ?? []);
}

export function numberOf(node: Node | undefined): number | undefined {
  return node?.kind === 'scalar' && typeof node.value === 'number' ? node.value : undefined;
}

export function booleanOf(node: Node | undefined): boolean | undefined {
  return node?.kind === 'scalar' && typeof node.value === 'boolean' ? node.value : undefined;
}

export function entriesOf(node: Node | undefined): [key: string, value: Node][] {
  return node?.kind === 'map' ? [...node.entries] : [];
}

export function keysOf(node: Node | undefined): string[] {
  return node?.kind === 'map' ? [...node.entries.keys()] : [];
}

export function itemsOf(node: Node | undefined): readonly Node[] {
  return node?.kind === 'list' ? node.items : [];
}

/** The items of a field whose list may be left out when it has one item. Null is none. */
export function oneOrMany(node: Node | undefined): readonly Node[] {
  if (node === undefined || (node.kind === 'scalar' && node.value === null)) return [];
  return node.kind === 'list' ? node.items : [node];
}

/** Ordinary objects and arrays, without lines or tags. `__proto__` is a key like any other. */
export function toPlain(node: Node): Plain;
export function toPlain(node: Node | undefined): Plain | undefined;
export function toPlain(node: Node | undefined): Plain | undefined {
  if (node === undefined || node.kind === 'scalar') return node?.value;
  if (node.kind === 'list') return node.items.map((item) => toPlain(item));
  return Object.fromEntries(entriesOf(node).map(([key, value]) => [key, toPlain(value)]));
}
