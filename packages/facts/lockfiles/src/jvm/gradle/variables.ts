import { isWorthKeeping } from '../../placeholders';
import { argumentsIn, is, type Token } from '../../script-tree';
import { assignedBy, type Call } from './calls';
import { literalOf, sourceOf, templateOf, UNKNOWN, variableIn } from './template';

const DECLARING = new Set(['def', 'val', 'var', 'String', 'final', 'const', 'private']);
const HOLDING =
  /^((root)?[pP]roject\.)?(ext|extra|extra\.apply|buildscript|allprojects|subprojects|dependencies)$/;

export type Variable = { readonly name: string; readonly text: string; readonly line: number };

/** A map's entries are variables of their own, such as `versions.core`. */
function flatten(name: string, value: readonly Token[], line: number): Variable[] {
  const [first] = value;
  if (!first || !is(first, 'group', '[')) {
    const text = templateOf(value);
    return [{ name, text: isWorthKeeping(name, text) ? text : UNKNOWN, line }];
  }
  return [...argumentsIn(first.items).named].flatMap(([key, inner]) =>
    flatten(`${name}.${key}`.slice(0, 256), inner, inner[0]?.line ?? line),
  );
}

export function variablesOf(call: Call): Variable[] {
  const { name, tokens, positional, line, within } = call;
  // A plain call with one argument, as each dependency is, sets nothing.
  if (tokens.length === 2 && tokens[1]?.kind !== 'symbol' && !name.endsWith('set')) return [];
  if (!within.every((outer) => HOLDING.test(outer.name))) return [];
  if (/^((project\.)?(ext|extra)\.)?set$/.test(name)) {
    const key = literalOf(positional[0]);
    return key === undefined ? [] : flatten(key, positional[1] ?? [], line);
  }
  const declared = DECLARING.has(name)
    ? tokens.find(({ text }) => !DECLARING.has(text))?.text
    : undefined;
  const delegate = tokens.findIndex((token) => is(token, 'word', 'extra'));
  const value = assignedBy(call);
  if (!value)
    return declared !== undefined && is(tokens[delegate + 1], 'group', '(')
      ? flatten(declared, tokens.slice(delegate + 1), line)
      : [];
  const left = sourceOf(tokens.slice(0, -value.length - 1));
  const target = declared ?? variableIn(left.replace(/\+$/, ''));
  if (target === undefined) return [];
  // `+=` adds entries to a map, and makes any other value one that we cannot follow.
  const isAppended = left.endsWith('+') && !is(value[0], 'group', '[');
  return flatten(target, isAppended ? [] : value, line);
}
