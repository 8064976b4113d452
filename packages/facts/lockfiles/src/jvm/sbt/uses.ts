// Finds modules (`"group" %% "name" % "1.0" % Test`), settings and names in sbt's Scala, without running it.
import { plainString } from '../../script-calls';
import { is, splitAt, type Token } from '../../script-tree';

/** A string, or the last part of a name such as `Versions.cats`. */
export type Term = { readonly text: string; readonly isName: boolean; readonly line: number };

type Place = {
  readonly line: number;
  /** It stands on the right of `libraryDependencies`. */
  readonly isListed: boolean;
  readonly configuration: string | null;
};

export type Use =
  | (Place & {
      readonly kind: 'module';
      readonly parts: readonly (Term | null)[];
      readonly isCrossBuilt: boolean;
    })
  | (Place & { readonly kind: 'name'; readonly name: string; readonly isAlone: boolean })
  | { readonly kind: 'setting'; readonly name: string; readonly value: Term | null };

const CONFIGURATION = /^(?:Test|Provided|Runtime|Optional|Compile|IntegrationTest)$/;
const SETTING = /^(?:name|version|organization|scalaVersion)$/;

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

function configurationOf(term: Term | null | undefined): string | null {
  return term && (!term.isName || CONFIGURATION.test(term.text)) ? term.text.toLowerCase() : null;
}

/** The terms that `%` signs join. */
function chainAt(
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

/** What `.map(_ % Test)` or `(…) % Test` gives to all that stands before it. */
function sharedConfiguration(statement: readonly Token[]): string | null {
  const last = statement.at(-1);
  const inner = last?.kind === 'group' && is(last.items[0], 'word', '_') ? last.items : undefined;
  const tail = inner ?? (is(statement.at(-3), 'group') ? statement.slice(-3) : []);
  return is(tail[1], 'symbol', '%') ? configurationOf(termAt(tail, 2).term) : null;
}

/** Gives whether what follows is still on the right of `libraryDependencies`. */
function scanOperand(statement: readonly Token[], outer: Omit<Place, 'line'>, uses: Use[]): boolean {
  let { isListed } = outer;
  const shared = sharedConfiguration(statement) ?? outer.configuration;
  for (let at = 0; at < statement.length;) {
    const token = statement[at];
    const { parts, signs, end } = chainAt(statement, at);
    const [head] = parts;
    const line = token?.line ?? 1;
    const isExclusion =
      /^exclude/.test(statement[at - 1]?.text ?? '') || is(statement[at - 1], 'word', 'dependsOn');
    if (token?.kind === 'group') {
      if (!isExclusion)
        for (const inner of statementsIn(token.items))
          scan(inner, { isListed, configuration: shared }, uses);
    } else if (parts.length >= 3) {
      const configuration = configurationOf(parts[3]) ?? shared;
      uses.push({
        kind: 'module',
        parts: parts.slice(0, 3),
        isCrossBuilt: signs[0] !== '%',
        line,
        isListed,
        configuration,
      });
    } else if (head?.isName && head.text === 'libraryDependencies')
      isListed = !is(statement[end], 'symbol', '-');
    else if (head?.isName && SETTING.test(head.text) && is(statement[end], 'symbol', ':=')) {
      const { term, end: after } = termAt(statement, end + 1);
      uses.push({
        kind: 'setting',
        name: head.text,
        value: after === statement.length ? term : null,
      });
    } else if (head?.isName) {
      const isAlone =
        end === statement.length && (at === 0 || /^\+\+?=$/.test(statement[at - 1]?.text ?? ''));
      const place = { line, isListed, configuration: configurationOf(parts[1]) ?? shared };
      // In `circe.map(…)` and `cats.value`, the name that matters is not the last.
      const words = statement
        .slice(at, termAt(statement, at).end)
        .filter(({ kind }) => kind === 'word');
      for (const { text: name } of words)
        uses.push({
          kind: 'name',
          name,
          isAlone: isAlone && name === head.text && name !== 'value',
          ...place,
        });
    }
    at = end;
  }
  return isListed;
}

function scan(statement: readonly Token[], outer: Omit<Place, 'line'>, uses: Use[]): void {
  let { isListed } = outer;
  for (const operand of splitAt(statement, '++')) isListed = scanOperand(operand, { ...outer, isListed }, uses);
}

export function usesIn(statement: readonly Token[]): Use[] {
  const uses: Use[] = [];
  scan(statement, { isListed: false, configuration: null }, uses);
  return uses;
}
