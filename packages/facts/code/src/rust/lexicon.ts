import { escapedEnd, nestingCommentEnd, rawEnd } from '../delimited';
import { wordEnd, type Lexicon } from '../scanner';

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
  commentEnd: nestingCommentEnd,
  literalEnd(text, at, prefix) {
    if (prefix !== '') return /^[bc]?r$/.test(prefix) ? rawLiteralEnd(text, at) : at;
    if (text[at] === '"') return escapedEnd(text, at + 1, '"', true);
    return text[at] === "'" ? characterEnd(text, at) : at;
  },
};

export function withoutRawMark(name: string): string {
  return name.startsWith('r#') ? name.slice(2) : name;
}

/** What these macros hold is code for somewhere else. */
export const TEMPLATE: RegExp = /^(?:(?:parse_)?quote(?:_spanned)?|stringify)$/;
