import {
  closingQuote,
  endOfLine,
  is,
  matchAt,
  punctuationAt,
  type Lexeme,
  type Lexer,
} from '../../script-tree';

const WORD = /[\w$][\w$.]*/y;
const SLASHY = /\/(?:[^/\\\n]|\\.){1,256}\//y;

function through(text: string, from: number, closer: string): Lexeme | undefined {
  const end = text.indexOf(closer, from);
  return end < 0 ? undefined : { kind: 'skip', text: '', end: end + closer.length };
}

/** Long strings hold prose and code, never coordinates, so their content is left out. */
function longString(text: string, from: number, closer: string): Lexeme | undefined {
  const end = through(text, from, closer)?.end;
  if (end === undefined) return undefined;
  return { kind: 'string', text: '${?}', end: end + (matchAt(/"*/y, text, end) ?? '').length };
}

function stringAt(text: string, from: number, quote: string): Lexeme | undefined {
  if (text.startsWith(quote.repeat(3), from)) return longString(text, from + 3, quote.repeat(3));
  const close = closingQuote(text, from + 1, quote, '$');
  if (close < 0) return undefined;
  const content = text.slice(from + 1, close);
  if (quote === '`') return { kind: 'word', text: content, end: close + 1 };
  return {
    kind: 'string',
    text: quote === '"' ? content : content.replaceAll('$', '${?}'),
    end: close + 1,
  };
}

/** Groovy and Kotlin alike. A dotted path, such as `libs.core` or `1.8`, is one word. */
export const lexGradle: Lexer = (text, from, previous) => {
  const char = text[from] ?? '';
  const space = matchAt(/[^\S\n]+|\\\n/y, text, from);
  if (space) return { kind: 'skip', text: '', end: from + space.length };
  if (text.startsWith('//', from) || (from === 0 && char === '#'))
    return { kind: 'skip', text: '', end: endOfLine(text, from) };
  if (text.startsWith('/*', from)) return through(text, from + 2, '*/');
  if (text.startsWith('$/', from)) return longString(text, from + 2, '/$');
  if ('"\'`'.includes(char)) return stringAt(text, from, char);
  const word = matchAt(WORD, text, from);
  if (word) return { kind: 'word', text: word, end: from + word.length };
  const slashy = !previous || is(previous, 'symbol') ? matchAt(SLASHY, text, from) : undefined;
  return slashy
    ? { kind: 'string', text: '${?}', end: from + slashy.length }
    : punctuationAt(text, from);
};
