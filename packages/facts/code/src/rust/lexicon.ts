import { escapedEnd, rawEnd, slashCommentEnd } from '../delimited';
import { UNCLOSED, wordEnd, type Lexicon } from '../scanner';

function nestedCommentEnd(text: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  for (let depth = 0, mark; (mark = marks.exec(text));) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return UNCLOSED;
}

/** `r#"…"#` with any number of hashes, or the raw name `r#type`. */
function rawLiteralEnd(text: string, at: number): number {
  let quote = at;
  while (text[quote] === '#') quote += 1;
  if (text[quote] === '"') return rawEnd(text, quote + 1, `"${text.slice(at, quote)}`);
  return quote === at + 1 ? wordEnd(text, quote) : at;
}

/** A character is an escape or one code point, then a quote. Anything else is a lifetime. */
function characterEnd(text: string, at: number): number {
  if (text[at + 1] === '\\') return escapedEnd(text, at + 1, "'");
  const after = at + ((text.codePointAt(at + 1) ?? 0) > 0xffff ? 3 : 2);
  return text[after] === "'" ? after + 1 : wordEnd(text, at + 1);
}

export const LEXICON: Lexicon = {
  commentEnd: (text, at) =>
    text.startsWith('/*', at) ? nestedCommentEnd(text, at) : slashCommentEnd(text, at),
  literalEnd(text, at, prefix) {
    if (prefix !== '') return /^[bc]?r$/.test(prefix) ? rawLiteralEnd(text, at) : at;
    if (text[at] === '"') return escapedEnd(text, at + 1, '"', true);
    return text[at] === "'" ? characterEnd(text, at) : at;
  },
};

export function withoutRawMark(name: string): string {
  return name.startsWith('r#') ? name.slice(2) : name;
}
