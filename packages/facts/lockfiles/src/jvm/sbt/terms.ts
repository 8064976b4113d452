// The little of Scala's syntax that sbt's settings need.
import { plainString } from '../../script-calls';
import { is, type Token } from '../../script-tree';

/** A string, or the last part of a name such as `Versions.cats`. */
export type Term = { readonly text: string; readonly isName: boolean; readonly line: number };

/** A statement goes on past its line where an operator or a dot stands at the break. */
export function statementsIn(tokens: readonly Token[]): Token[][] {
  const statements: Token[][] = [];
  let isBroken = true;
  for (const token of tokens) {
    const last = statements.at(-1);
    if (token.kind === 'symbol' && /^[,;]$/.test(token.text)) statements.push([]);
    else if (is(token, 'symbol', '\n'))
      isBroken = !is(last?.at(-1), 'symbol') || is(last?.at(-1), 'symbol', '*');
    else {
      if (last && (!isBroken || token.kind === 'symbol')) last.push(token);
      else statements.push([token]);
      isBroken = false;
    }
  }
  return statements.filter((statement) => statement.length > 0);
}

/** `term` is null for what has to be worked out, such as `s"cats-$part"` or a call. */
export function termAt(tokens: readonly Token[], from: number): { term: Term | null; end: number } {
  const first = tokens[from];
  if (first?.kind === 'string')
    return {
      term: plainString([first]) ? { text: first.text, isName: false, line: first.line } : null,
      end: from + 1,
    };
  if (first?.kind !== 'word') return { term: null, end: from + 1 };
  if (is(tokens[from + 1], 'string') && /^(?:s|f|raw)$/.test(first.text))
    return { term: null, end: from + 2 };
  let last = from;
  while (is(tokens[last + 1], 'symbol', '.') && is(tokens[last + 2], 'word')) last += 2;
  return {
    term: { text: tokens[last]?.text ?? '', isName: true, line: first.line },
    end: last + 1,
  };
}

/** The terms that `%` signs join. */
export function chainAt(
  tokens: readonly Token[],
  from: number,
): { parts: (Term | null)[]; signs: string[]; end: number } {
  const parts: (Term | null)[] = [];
  const signs: string[] = [];
  for (let at = from; ;) {
    const { term, end } = termAt(tokens, at);
    const sign = tokens[end];
    parts.push(term);
    if (sign?.kind !== 'symbol' || !sign.text.startsWith('%')) return { parts, signs, end };
    signs.push(sign.text);
    at = end + 1;
  }
}
