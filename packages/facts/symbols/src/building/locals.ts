// Once a file has been read: which of its names mean a local, and what each of those holds.
import type { Declaration } from '../model/declaration';
import { Doubt, either, type Member, type Name, type Term } from '../model/term';
import { bind, bindingsOf, type Binding, type Moment, type Visibility } from './scopes';

export interface Assignment {
  readonly name: string;
  readonly value: Term;
  readonly moment: Moment;
  /** The value goes into the variable's list or table. */
  readonly isItem?: boolean;
}

export interface NameAt {
  readonly name: Name;
  readonly moment: Moment;
}

function addItem({ value, declaration, isTyped }: Binding, item: Term): void {
  const held = value ?? declaration?.type;
  if (isTyped || held?.op !== 'builtin') return;
  const items = held.arguments.at(-1);
  if (items && items.op !== 'unknown') held.arguments.splice(-1, 1, either([items, item]));
}

/** Adds each value to its variable. `infer` does so for one that is declared. */
export function applyAssignments(
  assignments: readonly Assignment[],
  visibility: Visibility,
  infer: (variable: Declaration, value: Term) => void,
): void {
  for (const { name, value, moment, isItem } of assignments) {
    for (const binding of bindingsOf({ name, use: 'write' }, moment, visibility)) {
      if (isItem) {
        addItem(binding, value);
        continue;
      }
      if (binding.value && !binding.isTyped) binding.value = either([binding.value, value]);
      if (binding.declaration?.kind === 'variable') infer(binding.declaration, value);
      if (!binding.isNarrowing) break;
    }
  }
}

/** For each name that means a local, the term that it stands for. */
export function localsAmong(names: readonly NameAt[], visibility: Visibility): Map<Name, Term> {
  const locals = new Map<Name, Term>();
  for (const { name, moment } of names) {
    const local = bind(name, bindingsOf(name, moment, visibility), moment);
    if (local) locals.set(name, local);
  }
  return locals;
}

/** After `const { add } = cart`, a call of the local `add` is one of that member. */
export function callsThrough(locals: ReadonlyMap<Name, Term>): Member[] {
  const calls: Member[] = [];
  locals.forEach((local, { scope, line, use, call }) => {
    if (use === 'call' && local.op === 'member' && local.use === 'read')
      calls.push({ ...local, scope, line, use, call, doubt: Doubt.implied });
  });
  return calls;
}
