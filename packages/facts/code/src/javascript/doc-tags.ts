// The tags of a JSDoc comment.
import type { Comment } from 'oxc-parser';

export interface DocTag {
  /** Without its `@`. */
  readonly name: string;
  /** All from its name to the next tag. */
  readonly text: string;
  /** The offset of `text` in the file. */
  readonly start: number;
  /** The start of `text`, up to the brace that closes its type. It is empty if the tag has no type. */
  readonly head: string;
}

const TAG = /(?<=[\s*])@(\w+)/g;
const TYPED_TAGS =
  /^(?:type|typedef|param|arg|argument|returns?|prop|property|template|extends|augments|implements|satisfies|this|throws|enum|yields)$/;

function headOf(text: string): string {
  if (!/^[\s*]*\{/.test(text)) return '';
  let depth = 0;
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (depth === 0) return text.slice(0, index);
  }
  return text;
}

/** None, for any other kind of comment. */
export function tagsIn({ type, value, start }: Comment): DocTag[] {
  const tags = type === 'Block' && value.startsWith('*') ? [...value.matchAll(TAG)] : [];
  return tags.map(({ 0: tag, 1: name = '', index }, at) => {
    const from = index + tag.length;
    const text = value.slice(from, tags[at + 1]?.index);
    const head = TYPED_TAGS.test(name) ? headOf(text) : '';
    return { name, text, start: start + '/*'.length + from, head };
  });
}
