// Where strings and comments end, in the forms that several languages share.
import { lineEnd, UNCLOSED } from './scanner';

const BACKSLASH = 92;
const LINE_FEED = 10;

/** Just past the next `closer`. */
export function rawEnd(text: string, from: number, closer: string): number {
  const at = text.indexOf(closer, from);
  return at === -1 ? UNCLOSED : at + closer.length;
}

/** Just past the next `closer` that no backslash escapes. */
export function escapedEnd(
  text: string,
  from: number,
  closer: string,
  spansLines = closer.length > 1,
): number {
  const first = closer.charCodeAt(0);
  for (let at = from; at < text.length; at += 1) {
    const code = text.charCodeAt(at);
    if (code === BACKSLASH) at += 1;
    else if (code === first && text.startsWith(closer, at)) return at + closer.length;
    else if (code === LINE_FEED && !spansLines) break;
  }
  return UNCLOSED;
}

export function slashCommentEnd(text: string, at: number): number {
  if (text.startsWith('//', at)) return lineEnd(text, at);
  return text.startsWith('/*', at) ? rawEnd(text, at + 2, '*/') : at;
}

/** As `slashCommentEnd`, where one block comment can hold another. */
export function nestingCommentEnd(text: string, at: number): number {
  if (!text.startsWith('/*', at)) return slashCommentEnd(text, at);
  const marks = /\/\*|\*\//g;
  marks.lastIndex = at;
  for (let depth = 0, mark; (mark = marks.exec(text));) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return UNCLOSED;
}
