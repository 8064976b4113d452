import type { Token } from '../scanner';

interface Context {
  /** It binds no name that an importer sees: it is in a function, a class or the main guard. */
  readonly isLocal: boolean;
  readonly isTypeOnly: boolean;
}

/** A simple statement, or the header of a compound one without its colon. */
export interface Statement extends Context {
  readonly tokens: readonly Token[];
}

interface Block extends Context {
  readonly indent: number;
  readonly condition: string;
}

const MODULE: Context = { isLocal: false, isTypeOnly: false };
const COMPOUND = /^(?:if|elif|else|try|except|finally|with|for|while|def|class|async)$/;

function logicalLines(tokens: readonly Token[]): Token[][] {
  const lines: Token[][] = [];
  for (const token of tokens) {
    if (token.depth === 0 && token.indent >= 0 && !')]}'.includes(token.text)) lines.push([token]);
    else lines.at(-1)?.push(token);
  }
  return lines;
}

export function splitAt(separator: string, tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === separator) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

function colonOf(line: readonly Token[]): number {
  if (!COMPOUND.test(line[0]?.text ?? '')) return -1;
  return line.findIndex(
    ({ text, depth }, at) => text === ':' && depth === 0 && line[at + 1]?.text !== '=',
  );
}

function isForTypes(keyword: string, condition: string, previous: Block | undefined): boolean {
  if (keyword === 'else') return /^not (?:\w+ \. )?TYPE_CHECKING$/.test(previous?.condition ?? '');
  return (
    /(?:^| and )(?:\( )?(?:\w+ \. )?TYPE_CHECKING(?: \))?(?:$| and )/.test(condition) &&
    !condition.includes(' or ')
  );
}

function blockOf(header: readonly Token[], around: Context, previous: Block | undefined): Block {
  const [keyword = '', ...words] = header.map(({ text }) => text);
  const condition = keyword === 'if' || keyword === 'elif' ? words.join(' ') : '';
  const isMainGuard = /^__name__ = = ["']__main__["']$/.test(condition);
  return {
    indent: header[0]?.indent ?? 0,
    condition,
    isLocal: around.isLocal || isMainGuard || ['def', 'class', 'async'].includes(keyword),
    isTypeOnly: around.isTypeOnly || isForTypes(keyword, condition, previous),
  };
}

export function statementsOf(all: readonly Token[]): Statement[] {
  const statements: Statement[] = [];
  const open: Block[] = [];
  const add = (tokens: readonly Token[]): void => {
    const { isLocal, isTypeOnly } = open.at(-1) ?? MODULE;
    if (tokens.length > 0) statements.push({ tokens, isLocal, isTypeOnly });
  };
  for (const line of logicalLines(all)) {
    let previous: Block | undefined;
    while ((open.at(-1)?.indent ?? -1) >= (line[0]?.indent ?? 0)) previous = open.pop();
    const colon = colonOf(line);
    if (colon > 0) {
      const header = line.slice(0, colon);
      add(header);
      open.push(blockOf(header, open.at(-1) ?? MODULE, previous));
    }
    splitAt(';', line.slice(colon + 1)).forEach(add);
  }
  return statements;
}
