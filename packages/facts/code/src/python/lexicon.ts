import { escapedEnd } from '../delimited';
import { lineEnd, UNCLOSED, wordEnd, type Lexicon, type Token } from '../scanner';

const PREFIX = /^(?:u?r?|[bft]r?|r[bft])$/i;
// CPython stops at 150 nested f-strings.
const DEEPEST_FIELD = 150;

/** The text of an f-string up to `closer`, or of a format specification up to its `}`. */
function formattedEnd(text: string, from: number, closer: string, depth: number): number {
  const isSpecification = closer === '}';
  let at = from;
  while (at !== UNCLOSED && at < text.length) {
    const char = text[at];
    const next = text[at + 1];
    if (text.startsWith(closer, at)) return at + closer.length;
    if (char === '\n' && closer.length === 1 && !isSpecification) break;
    if (char === '\\') at += next === '{' || next === '}' ? 1 : 2;
    else if (char !== '{') at += 1;
    else if (next === '{' && !isSpecification) at += 2;
    else at = fieldEnd(text, at + 1, depth + 1);
  }
  return UNCLOSED;
}

/** A field holds any expression, and since Python 3.12 that includes the enclosing quote. */
function fieldEnd(text: string, from: number, depth: number): number {
  let at = from;
  let brackets = 0;
  while (at !== UNCLOSED && at < text.length && depth <= DEEPEST_FIELD) {
    const char = text.charAt(at);
    if (brackets === 0 && char === '}') return at + 1;
    if (brackets === 0 && char === ':') return formattedEnd(text, at + 1, '}', depth);
    if ('([{'.includes(char)) brackets += 1;
    if (')]}'.includes(char)) brackets -= 1;
    const word = wordEnd(text, at);
    const end =
      char === '#' ? lineEnd(text, at) : stringEnd(text, word, text.slice(at, word), depth);
    at = end === at ? at + 1 : end;
  }
  return UNCLOSED;
}

function stringEnd(text: string, at: number, prefix: string, depth = 0): number {
  const quote = text.charAt(at);
  if ((quote !== '"' && quote !== "'") || !PREFIX.test(prefix)) return at;
  const closer = text[at + 1] === quote && text[at + 2] === quote ? quote.repeat(3) : quote;
  // A backslash keeps a quote from closing even a raw string.
  return /[ft]/i.test(prefix)
    ? formattedEnd(text, at + closer.length, closer, depth)
    : escapedEnd(text, at + closer.length, closer);
}

export const LEXICON: Lexicon = {
  commentEnd(text, at) {
    if (text[at] === '#') return lineEnd(text, at);
    return text.startsWith('\\\n', at) ? at + 2 : at;
  },
  literalEnd: stringEnd,
};

/** The value of a constant string that holds a name, dotted or not. */
export function quotedName(token: Token | undefined): string | undefined {
  return /^[ru]?("""|'''|"|')([\p{ID_Continue}.-]{1,1000})\1$/iu.exec(token?.text ?? '')?.[2];
}
