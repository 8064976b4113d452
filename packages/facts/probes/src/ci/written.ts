import { at, entriesOf, itemsOf, oneOrMany, textOf, type Node } from '@codegenie/parsers';

/** A text and its place. `file` is given only where it may not be the pipeline's own. */
export type Written = { text: string; line: number; file?: string };

/** One scalar, or each in a list. */
export function writtenIn(node: Node | undefined): Written[] {
  return oneOrMany(node).flatMap((item) => {
    const text = textOf(item);
    return text === undefined ? [] : [{ text, line: item.line }];
  });
}

/** A field that is a text, or a map that holds the text under `key`. */
export function shortOrLong(node: Node | undefined, key: string): Written[] {
  return oneOrMany(node).flatMap((item) => writtenIn(at(item, key) ?? item));
}

export function valuesOf(node: Node | undefined): Node[] {
  return entriesOf(node).map(([, value]) => value);
}

export function textsIn(written: readonly Written[]): string[] {
  return written.map(({ text }) => text);
}

/** Aliases to lists leave lists within lists. One with a tag, such as `!reference`, is a value. */
export function flattened(node: Node | undefined): readonly Node[] {
  if (node?.kind !== 'list') return oneOrMany(node);
  return node.tag === undefined ? node.items.flatMap(flattened) : [node];
}

/** Every text at any depth. */
export function allTextsIn(node: Node | undefined): string[] {
  if (node?.kind === 'scalar') return [node.text];
  return [...itemsOf(node), ...valuesOf(node)].flatMap(allTextsIn);
}
