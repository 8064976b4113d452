import { isWorthKeeping } from '../../placeholders';
import { argumentsIn, is, type Token } from '../../script-tree';
import { assignedBy, type Call } from './calls';
import { literalOf, sourceOf, templateOf, UNKNOWN, variableIn } from './template';

const DECLARING = new Set(['def', 'val', 'var', 'String', 'final', 'const', 'private']);
const HOLDING =
  /^((root)?[pP]roject\.)?(ext|extra|extra\.(apply|run)|buildscript|allprojects|subprojects|dependencies)$/;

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

function isHolding({ name, positional }: Call): boolean {
  return HOLDING.test(name === 'with' ? sourceOf(positional[0] ?? []) : name);
}

/** Fills in the variables that have one value, for code whose variables no other script can see. */
export function inlined(template: string, variables: readonly Variable[]): string {
  return template.replace(/\$\{([^${}]*)\}/g, (placeholder, name: string) => {
    const [only, another] = variables.filter((one) => one.name === name);
    return only && !another && only.text !== UNKNOWN ? only.text : placeholder;
  });
}

/** By default only from the blocks whose variables the whole project sees. */
export function variablesOf(call: Call, isAnywhere = false): Variable[] {
  const { name, tokens, positional, line, within } = call;
  // A plain call with one argument, as each dependency is, sets nothing.
  if (tokens.length === 2 && tokens[1]?.kind !== 'symbol' && !name.endsWith('set')) return [];
  if (!isAnywhere && !within.every(isHolding)) return [];
  if (/^(((root)?[pP]roject\.)?(ext|extra)\.)?set$/.test(name)) {
    const key = literalOf(positional[0]);
    return key === undefined ? [] : flatten(key, positional[1] ?? [], line);
  }
  const declared = DECLARING.has(name)
    ? tokens.find(({ text }) => !DECLARING.has(text))?.text
    : undefined;
  const value = assignedBy(call);
  if (!value) {
    // `by extra("1")`, `by extra { "1" }` or `by lazy { "1" }`.
    const given = tokens.at(-1);
    const isDelegated =
      given?.kind === 'group' && /(^|\.)extra$|^lazy$/.test(tokens.at(-2)?.text ?? '');
    return declared !== undefined && isDelegated ? flatten(declared, given.items, line) : [];
  }
  const left = sourceOf(tokens.slice(0, -value.length - 1));
  const target = declared ?? variableIn(left.replace(/\+$/, ''));
  if (target === undefined) return [];
  // `+=` adds entries to a map, and makes any other value one that we cannot follow.
  const isAppended = left.endsWith('+') && !is(value[0], 'group', '[');
  return flatten(target, isAppended ? [] : value, line);
}
