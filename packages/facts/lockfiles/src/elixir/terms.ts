// Elixir's syntax, as far as `mix.exs` and `mix.lock` need it. An atom is a word that starts with a colon.
import { quotedAt, skipTo } from '../script-calls';
import {
  CLOSERS,
  endOfLine,
  is,
  matchAt,
  punctuationAt,
  type Lexeme,
  type Lexer,
  type Token,
} from '../script-tree';

const WORD = /[:@]?[A-Za-z_\d]\w*[?!]?/y;
const SIGIL = /~(?:[a-z]|[A-Z][A-Z\d]{0,16})(?:"""|'''|["'/|([{<])/y;

/** A sigil's brackets do not nest. `~w(a b)` and its like become one string. */
function sigilAt(text: string, from: number, opening: string): Lexeme | undefined {
  const opener = opening.replace(/^~\w+/, '');
  const closer = opener === '<' ? '>' : (CLOSERS.get(opener) ?? opener);
  const start = from + opening.length;
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (/^~[a-z]/.test(opening) && text.startsWith('#{', at)) depth++;
    else if (depth > 0) depth -= Number(text[at] === '}');
    else if (text.startsWith(closer, at)) {
      const modifiers = matchAt(/[a-z]*/y, text, at + closer.length) ?? '';
      return {
        kind: 'string',
        text: text.slice(start, at),
        end: at + closer.length + modifiers.length,
      };
    }
  }
  return undefined;
}

function wordAt(text: string, from: number, word: string): Lexeme {
  const found = { text: word, end: from + word.length };
  if (text[found.end] === ':' || text[from - 1] === '.') return { kind: 'word', ...found };
  if (word === 'end') return { kind: 'close', ...found };
  return word === 'do' || word === 'fn'
    ? { kind: 'open', closer: 'end', ...found }
    : { kind: 'word', ...found };
}

export const elixirLexer: Lexer = (text, from) => {
  const char = text.charAt(from);
  const space = matchAt(/[^\S\n]+/y, text, from);
  if (space) return skipTo(from + space.length);
  if (char === '#') return skipTo(endOfLine(text, from));
  if (char === '"' || char === "'") return quotedAt(text, from, '#');
  const sigil = matchAt(SIGIL, text, from);
  if (sigil) return sigilAt(text, from, sigil);
  const sign = matchAt(/\?\\?\S|\+\+|::/y, text, from);
  if (sign) return { kind: 'symbol', text: sign, end: from + sign.length };
  const word = matchAt(WORD, text, from);
  return word ? wordAt(text, from, word) : punctuationAt(text, from);
};

/** The name of `:plug` or `:"plug"`. */
export function atomOf(term: readonly Token[] | undefined): string | undefined {
  const [first, second, more] = term ?? [];
  if (is(first, 'symbol', ':') && is(second, 'string') && !more) return second?.text;
  return first?.kind === 'word' && first.text.startsWith(':') && !second
    ? first.text.slice(1)
    : undefined;
}
