// As much Groovy as a declarative pipeline needs: calls with arguments, and the blocks after them.
import { ok, type Result } from '@codegenie/errors';
import { parseGroovy, type Token } from '@codegenie/lockfiles/groovy';
import type { ReadProblem } from '@codegenie/probe-contract';

/** A string argument, and the name before it, as in `script: 'make'`. */
export type Argument = { label: string | undefined; text: string; line: number };

export interface Statement {
  readonly words: string[];
  readonly strings: Argument[];
  readonly body: Statement[];
  readonly line: number;
}

function isSymbol(token: Token | undefined, text: string): boolean {
  return token?.kind === 'symbol' && token.text === text;
}

/** Adds one token to a statement. Brackets only carry it over line ends, so their content is added too. */
function extend(statement: Statement, tokens: readonly Token[], at: number): void {
  const token = tokens[at];
  if (token?.kind === 'word') {
    for (const word of token.text.match(/\w+/g) ?? []) statement.words.push(word);
  } else if (token?.kind === 'string') {
    statement.strings.push({
      label: isSymbol(tokens[at - 1], ':') ? tokens[at - 2]?.text : undefined,
      text: (token.written ?? token.text).replace(/\\([\\'"$\n])/g, '$1'),
      line: token.line,
    });
  } else if (token?.kind === 'group' && token.text === '{') {
    addStatements(statement.body, token.items);
  } else if (token?.kind === 'group') {
    for (const inner of token.items.keys()) extend(statement, token.items, inner);
  }
}

function addStatements(block: Statement[], tokens: readonly Token[]): Statement[] {
  let open: Statement | undefined;
  for (const [at, token] of tokens.entries()) {
    if (isSymbol(token, '\n') || isSymbol(token, ';')) {
      if (!isSymbol(tokens[at - 1], ',')) open = undefined;
    } else if (token.kind === 'group' && token.text === '{') {
      // The brace may stand on the line after its statement.
      addStatements(block.at(-1)?.body ?? [], token.items);
      open = undefined;
    } else {
      if (!open) block.push((open = { words: [], strings: [], body: [], line: token.line }));
      extend(open, tokens, at);
    }
  }
  return block;
}

export function parseStatements(source: string): Result<Statement[], ReadProblem> {
  const parsed = parseGroovy(source);
  return parsed.ok ? ok(addStatements([], parsed.value)) : parsed;
}
