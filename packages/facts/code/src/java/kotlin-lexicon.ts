import { escapedEnd, nestingCommentEnd, rawEnd } from '../delimited';
import { UNCLOSED, type Lexicon } from '../scanner';

/** Strings inside templates inside strings. */
const DEEPEST = 32;

/** Just past the brace that closes a template. */
function templateEnd(text: string, from: number, nesting: number): number {
  let depth = 1;
  for (let at = from; at !== UNCLOSED && at < text.length;) {
    const character = text[at];
    if (character === '{') depth += 1;
    else if (character === '}' && --depth === 0) return at + 1;
    const end =
      character === '/' ? nestingCommentEnd(text, at) : literalEnd(text, at, '$', nesting + 1);
    at = end === at ? at + 1 : end;
  }
  return UNCLOSED;
}

function stringEnd(text: string, start: number, dollars: string, nesting: number): number {
  const quote = text.startsWith('"""', start) ? '"""' : '"';
  const opener = `${dollars}{`;
  let at = start + quote.length;
  while (at !== UNCLOSED && at < text.length && nesting < DEEPEST) {
    const character = text[at];
    // A raw string ends with the last three of a run of quotes.
    if (
      character === '"' &&
      (quote === '"' || (text.startsWith(quote, at) && text[at + 3] !== '"'))
    )
      return at + quote.length;
    if (character === '\n' && quote === '"') break;
    if (character === '$' && text.startsWith(opener, at))
      at = templateEnd(text, at + opener.length, nesting);
    else at += character === '\\' && quote === '"' ? 2 : 1;
  }
  return UNCLOSED;
}

function literalEnd(text: string, at: number, dollars: string, nesting: number): number {
  if (text[at] === '"') return stringEnd(text, at, dollars, nesting);
  if (text[at] === "'") return escapedEnd(text, at + 1, "'");
  return text[at] === '`' ? rawEnd(text, at + 1, '`') : at;
}

export const LEXICON: Lexicon = {
  commentEnd: nestingCommentEnd,
  // In `$$"…"` a template starts with as many dollars.
  literalEnd: (text, at, prefix) =>
    /^\$*$/.test(prefix) ? literalEnd(text, at, prefix || '$', 0) : at,
};
