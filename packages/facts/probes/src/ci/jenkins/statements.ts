// As much Groovy as a declarative pipeline needs: calls with arguments, and the blocks after them.
import { err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';

/** A string argument, and the name before it, as in `script: 'make'`. */
export type Argument = { label: string | undefined; text: string; line: number };

export interface Statement {
  readonly words: string[];
  readonly strings: Argument[];
  readonly body: Statement[];
  readonly line: number;
}

const DEEPEST = 64;
const TOKEN =
  /\/\/.*|\/\*|^#!.*|'''|"""|[=(,~] ?\/(?![/* ])(?:\\.|[^\\/\n]){1,200}\/|\w+|\\\n|[^ \t]/g;

/** Where the string or comment that is open at `from` closes, or -1. */
function closeOf(text: string, from: number, quote: string): number {
  if (quote === '/*') return text.indexOf('*/', from);
  let interpolations = 0;
  for (let index = from; index < text.length; index += 1) {
    if (text[index] === '\\') index += 1;
    else if (quote.startsWith('"') && text.startsWith('${', index)) interpolations += 1;
    else if (interpolations > 0) interpolations -= Number(text[index] === '}');
    else if (text.startsWith(quote, index)) return index;
  }
  return -1;
}

type Token = { text: string; isString: boolean; line: number };

function tokensOf(source: string): Token[] | undefined {
  const tokens: Token[] = [];
  const pattern = new RegExp(TOKEN);
  let line = 1;
  for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
    let [text] = match;
    if (/^(?:['"]|\/\*)/.test(text)) {
      const [quote, close] = [text, closeOf(source, pattern.lastIndex, text)];
      if (close < 0) return undefined;
      text = source.slice(pattern.lastIndex, close);
      pattern.lastIndex = close + quote.length;
      const unescaped = text.replace(/\\([\\'"$\n])/g, '$1');
      if (quote !== '/*') tokens.push({ text: unescaped, isString: true, line });
    } else if (!/^(?:\/\/|#!|\\\n)/.test(text)) {
      tokens.push({ text: /^[=(,~]/.test(text) ? text.charAt(0) : text, isString: false, line });
    }
    line += text.split('\n').length - 1;
  }
  return tokens;
}

const UNCLOSED = err({ code: 'BAD_SYNTAX', message: 'a string, comment or block is not closed' });

export function parseStatements(source: string): Result<Statement[], ReadProblem> {
  const tokens = tokensOf(source);
  if (!tokens) return UNCLOSED;
  const outer: { block: Statement[]; brackets: number }[] = [];
  let [block, brackets]: [Statement[], number] = [[], 0];
  let open: Statement | undefined;
  for (const [index, { text, isString, line }] of tokens.entries()) {
    const mark = isString ? '' : text;
    const before = tokens[index - 1]?.text;
    if (mark === '{') {
      if (outer.push({ block, brackets }) > DEEPEST)
        return err({ code: 'TOO_DEEP', message: 'its blocks nest too deeply', line });
      [block, brackets, open] = [block.at(-1)?.body ?? [], 0, undefined];
    } else if (mark === '}') {
      ({ block, brackets } = outer.pop() ?? { block, brackets });
      open = undefined;
    } else if (mark === '\n' || mark === ';') {
      if (brackets <= 0 && before !== ',') open = undefined;
    } else {
      if (!open) block.push((open = { words: [], strings: [], body: [], line }));
      brackets += Number(mark === '(' || mark === '[') - Number(mark === ')' || mark === ']');
      if (isString)
        open.strings.push({
          label: before === ':' ? tokens[index - 2]?.text : undefined,
          text,
          line,
        });
      else if (/^\w/.test(text)) open.words.push(text);
    }
  }
  return outer.length > 0 ? UNCLOSED : ok(block);
}
