import {
  CLOSERS,
  closingQuote,
  endOfLine,
  is,
  matchAt,
  punctuationAt,
  type Lexeme,
  type Lexer,
  type Token,
} from '../script-tree';

const WORD = /[@$]{0,2}[A-Za-z_\d][\w.]*(?:[?!](?!=))?|\$[^\s{]/y;
const SYMBOL = /:[A-Za-z_]\w*[?!]?/y;
const HEREDOC = /<<[~-]?(?:(["'])[^\n"']{1,64}\1|[A-Z_]\w{0,63})|<<[~-]\w{1,64}/y;
const REGEXP = /\/(?:[^/\\\n]|\\.){1,256}\//y;
const BLOCKS = new Set(['do', 'begin', 'case', 'def', 'class', 'module']);
/** These open a block at the start of an expression, and else modify a statement. */
const BRANCHES = new Set(['if', 'unless', 'while', 'until', 'for']);
const LOOPS = new Set(['while', 'until', 'for']);

function startsExpression(previous: Token | undefined): boolean {
  return (
    !previous ||
    is(previous, 'symbol') ||
    /^(then|else|when|and|or)$/.test(is(previous, 'word') ? previous.text : '')
  );
}

function skip(end: number): Lexeme {
  return { kind: 'skip', text: '', end };
}

/** `%q(…)` and `%w[…]`, whose brackets nest. A list of words is one string. */
function percentLiteralAt(text: string, from: number, opening: string): Lexeme | undefined {
  const opener = opening.slice(-1);
  const closer = opener === '<' ? '>' : (CLOSERS.get(opener) ?? opener);
  for (let at = from + opening.length, depth = 1; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === closer && --depth === 0)
      return { kind: 'string', text: text.slice(from + opening.length, at), end: at + 1 };
    else if (text[at] === opener && opener !== closer) depth++;
  }
  return undefined;
}

/** The end of the first line after `from` that holds only `label`, or -1. */
function endOfBody(text: string, from: number, isLast: (row: string) => boolean): number {
  for (let at = from; at < text.length;) {
    const end = endOfLine(text, at + 1);
    if (isLast(text.slice(at + 1, end))) return end;
    at = end;
  }
  return -1;
}

function literalAt(text: string, from: number, previous: Token | undefined): Lexeme | undefined {
  const char = text[from] ?? '';
  if ('"\'`'.includes(char)) {
    const close = closingQuote(text, from + 1, char, '#');
    return close < 0
      ? undefined
      : { kind: 'string', text: text.slice(from + 1, close), end: close + 1 };
  }
  const percent = matchAt(/%[qQwWiIrx][^\w\s]|%[([{]/y, text, from);
  if (percent) return percentLiteralAt(text, from, percent);
  const symbol = /[\w:"']/.test(text[from - 1] ?? '') ? undefined : matchAt(SYMBOL, text, from);
  if (symbol) return { kind: 'string', text: symbol.slice(1), end: from + symbol.length };
  const mayBePattern =
    startsExpression(previous) || (text[from - 1] === ' ' && text[from + 1] !== ' ');
  const pattern = mayBePattern ? matchAt(REGEXP, text, from) : undefined;
  return pattern
    ? { kind: 'string', text: '#{}', end: from + pattern.length }
    : punctuationAt(text, from);
}

/** A lexer for one file. Keywords that need an `end` open a group, as brackets do. */
export function rubyLexer(): Lexer {
  let heredocs: string[] = [];
  let isLoopHead = false;

  function lineEndAt(text: string, from: number): Lexeme | undefined {
    let end = from;
    for (const label of heredocs)
      if ((end = endOfBody(text, end, (row) => row.trim() === label)) < 0) return undefined;
    [heredocs, isLoopHead] = [[], false];
    return end > from ? skip(end) : { kind: 'symbol', text: '\n', end: from + 1 };
  }

  function wordAt(text: string, from: number, word: string, previous: Token | undefined): Lexeme {
    const found = { text: word, end: from + word.length };
    if (text[found.end] === ':' || text[from - 1] === '.') return { kind: 'word', ...found };
    if (word === 'end' || word.startsWith('end.'))
      return { kind: 'close', text: 'end', end: from + 3 };
    if (word === 'do' && isLoopHead) return skip(found.end);
    if (!BLOCKS.has(word) && !(BRANCHES.has(word) && startsExpression(previous)))
      return { kind: 'word', ...found };
    if (word === 'def' && matchAt(/ [\w.?!]{1,64}(\([^()\n]{0,256}\))? = /y, text, found.end))
      return { kind: 'word', ...found };
    isLoopHead = LOOPS.has(word);
    return { kind: 'open', closer: 'end', ...found };
  }

  return (text, from, previous) => {
    const space = matchAt(/[^\S\n]+|\\\n/y, text, from);
    if (space) return skip(from + space.length);
    if (text[from] === '#') return skip(endOfLine(text, from));
    if (text[from] === '\n') return lineEndAt(text, from);
    if (from === 0 || text[from - 1] === '\n') {
      if (text.startsWith('__END__', from)) return skip(text.length);
      const end = text.startsWith('=begin', from)
        ? endOfBody(text, from, (row) => row.startsWith('=end'))
        : undefined;
      if (end !== undefined) return end < 0 ? undefined : skip(end);
    }
    const heredoc = matchAt(HEREDOC, text, from);
    if (heredoc) {
      heredocs.push(heredoc.replace(/^<<[~-]?|["']/g, ''));
      return { kind: 'string', text: '#{}', end: from + heredoc.length };
    }
    const word = matchAt(WORD, text, from);
    return word ? wordAt(text, from, word, previous) : literalAt(text, from, previous);
  };
}
