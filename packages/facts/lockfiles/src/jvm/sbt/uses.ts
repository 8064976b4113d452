// Finds modules (`"group" %% "name" % "1.0" % Test`), settings and names in sbt's Scala, without running it.
import { is, splitAt, type Token } from '../../script-tree';
import { chainAt, statementsIn, termAt, type Term } from './terms';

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

/** Scala's own ways to make a list, or nothing. */
const BUILT_IN = /^(?:Seq|List|Set|Vector|Option|Some|Nil|None|empty|if|else|case|for|value|_)$/;

/** What a list of modules is given from outside. */
type Context = Omit<Place, 'line'> & { readonly version: Term | null };

function configurationOf(term: Term | null | undefined): string | null {
  const pattern = term?.isName ? CONFIGURATION : /^[a-z]/i;
  return term && pattern.test(term.text) ? term.text.toLowerCase() : null;
}

/** Adds what `.map(_ % version % Test)` or `(…) % Test` gives to all that stands before it. */
function contextOf(operand: readonly Token[], outer: Context): Context {
  const last = operand.at(-1);
  const inner = last?.kind === 'group' && is(last.items[0], 'word', '_') ? last.items : undefined;
  const tail = inner ?? (is(operand.at(-3), 'group') ? operand.slice(-3) : []);
  const given = chainAt(tail, 0).parts.slice(1);
  return {
    isListed: outer.isListed,
    configuration: given.map(configurationOf).find(Boolean) ?? outer.configuration,
    version: given.find((term) => configurationOf(term) === null) ?? outer.version,
  };
}

/** What the chain of terms that starts at `at` uses. */
function usesAt(operand: readonly Token[], at: number, context: Context): Use[] {
  const { parts, signs, end } = chainAt(operand, at);
  const [head, second = null, version = context.version, fourth] = parts;
  const placeWith = (term: Term | null | undefined): Place => ({
    line: operand[at]?.line ?? 1,
    isListed: context.isListed,
    configuration: configurationOf(term) ?? context.configuration,
  });
  if (head?.text === '_') return [];
  const isCrossBuilt = signs.length > 0 && signs[0] !== '%';
  if (parts.length >= 3 || isCrossBuilt || (parts.length === 2 && head?.isName === false))
    return [
      {
        kind: 'module',
        parts: [head ?? null, second, version],
        isCrossBuilt,
        ...placeWith(fourth),
      },
    ];
  if (!head?.isName) return [];
  if (SETTING.test(head.text) && is(operand[end], 'symbol', ':=')) {
    const { term, end: after } = termAt(operand, end + 1);
    return [{ kind: 'setting', name: head.text, value: after === operand.length ? term : null }];
  }
  const isFirst = at === 0 || /^\+\+?=$/.test(operand[at - 1]?.text ?? '');
  const rest = operand.length - end;
  const isWhole = isFirst && (rest === 0 || (rest === 1 && is(operand[end], 'group', '(')));
  // In `circe.map(…)` and `cats.value`, the name that matters is not the last.
  const names = operand
    .slice(at, termAt(operand, at).end)
    .filter(({ kind }) => kind === 'word')
    .map(({ text }) => text);
  const meant = names.findLast((name) => !/^(?:value|map|flatMap)$/.test(name));
  return names.map((name) => ({
    kind: 'name',
    name,
    isAlone: isWhole && name === meant && !BUILT_IN.test(name),
    ...placeWith(second),
  }));
}

function scan(statement: readonly Token[], outer: Context, uses: Use[]): void {
  let { isListed } = outer;
  for (const operand of splitAt(statement, '++')) {
    const shared = contextOf(operand, outer);
    for (let at = 0; at < operand.length;) {
      const token = operand[at];
      const { parts, end } = chainAt(operand, at);
      const context = { ...shared, isListed };
      if (token?.kind === 'group') {
        const holdsNoModule = /^(?:exclude|dependsOn$|cross$|classifier$)/.test(
          operand[at - 1]?.text ?? '',
        );
        if (!holdsNoModule)
          for (const inner of statementsIn(token.items)) scan(inner, context, uses);
      } else if (parts[0]?.isName && parts[0].text === 'libraryDependencies')
        isListed = !is(operand[end], 'symbol', '-');
      else for (const use of usesAt(operand, at, context)) uses.push(use);
      at = end;
    }
  }
}

export function usesIn(statement: readonly Token[]): Use[] {
  const uses: Use[] = [];
  scan(statement, { isListed: false, configuration: null, version: null }, uses);
  return uses;
}
