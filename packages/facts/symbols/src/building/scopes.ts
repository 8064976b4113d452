// Binds each name to the local variable or nested declaration that it means. That is decided by one
// file, so it is done once, when the file is read. Any other name is left to the resolver.
import { Flag, has, isAlias, isCallable, isType, type Declaration } from '../model/declaration';
import { either, type Name, type Term, type Use } from '../model/term';
import { countBelow } from './lines';

/**
 * A local is visible after its declaration (`ordered`, as in Go), or in all of its block (`hoisted`,
 * as in JavaScript); or it is made by assigning to it (`assigned`, as in Python).
 */
export type Scoping = 'ordered' | 'hoisted' | 'assigned';

/** A stretch of code that may not run, or may run again. */
export interface Branch {
  readonly parent: Branch | undefined;
  readonly isLoop: boolean;
}

/** A point in the code, in the order of evaluation. */
export interface Moment {
  readonly scope: Scope;
  readonly order: number;
  readonly branch: Branch | undefined;
}

export interface Binding extends Omit<Moment, 'scope'> {
  /** One of these two. */
  readonly declaration?: Declaration;
  value?: Term;
  /** Its type is stated, so assignments do not change it. */
  readonly isTyped: boolean;
  /** It holds only inside its branch. */
  readonly isNarrowing: boolean;
  /** It was declared in another scope. */
  readonly isRevealed: boolean;
}

export interface Scope {
  readonly parent: Scope | undefined;
  readonly owner: Declaration;
  /** What is declared in a `members` scope belongs to its owner, and is not local. */
  readonly kind: 'members' | 'head' | 'function' | 'block';
  bindings: Map<string, Binding[]> | undefined;
}

export interface Visibility {
  readonly scoping: Scoping;
  readonly hasImplicitReceiver: boolean;
  /** Whether a method of an inner class leaves a local variable of its name visible. */
  readonly separatesMethods?: boolean;
}

function encloses(outer: Branch | undefined, inner: Branch | undefined): boolean {
  for (let at = inner; at; at = at.parent) if (at === outer) return true;
  return outer === undefined;
}

/** Past this many assignments that may reach one use, its type is not worth following. */
const MOST_REACHING = 16;

/** Generated code can assign to one name thousands of times. */
function countBefore(bindings: readonly Binding[], order: number): number {
  return countBelow(bindings.length, (at) => (bindings[at]?.order ?? order) < order);
}

/** The assignments whose value a use can see. */
function reaching(bindings: readonly Binding[], use: Moment): Binding[] {
  const last = countBefore(bindings, use.order) - 1;
  const found: Binding[] = [];
  let sure: Binding | undefined;
  for (let at = last; at >= 0 && !sure && found.length < MOST_REACHING; at -= 1) {
    const binding = bindings[at];
    if (encloses(binding?.branch, use.branch)) sure = binding;
    if (binding && (sure || !binding.isNarrowing)) found.push(binding);
  }
  let loop: Branch | undefined;
  for (let at = use.branch; at && at !== sure?.branch; at = at.parent) if (at.isLoop) loop = at;
  const later = loop ? bindings.slice(last + 1, last + MOST_REACHING) : [];
  return [
    ...found,
    ...later.filter(({ branch, isNarrowing }) => !isNarrowing && encloses(loop, branch)),
  ];
}

/** Only a narrowing has a place from which it holds. The nearest comes first. */
function hoisted(bindings: readonly Binding[], { order }: Moment): readonly Binding[] {
  if (bindings.length === 1 && !bindings[0]?.isNarrowing) return bindings;
  const narrowing = bindings.findLast((one) => one.isNarrowing && one.order < order);
  return narrowing ? [narrowing] : bindings.filter(({ isNarrowing }) => !isNarrowing);
}

function visible(
  bindings: readonly Binding[],
  use: Moment,
  scoping: Scoping,
  isInClosure: boolean,
): readonly Binding[] {
  if (scoping === 'hoisted') return hoisted(bindings, use);
  if (bindings.length === 1 && scoping !== 'ordered') return bindings;
  if (scoping === 'assigned') {
    const found = isInClosure ? [] : reaching(bindings, use);
    return found.length > 0 ? found : bindings.slice(0, MOST_REACHING);
  }
  const last = bindings.findLast(({ order, value }) => value && order < use.order);
  return last ? [last] : bindings.filter(({ declaration }) => declaration);
}

function canBeType({ declaration }: Binding): boolean {
  if (!declaration || declaration.kind === 'field') return false;
  return !isCallable(declaration) || isAlias(declaration);
}

function isMethod({ declaration }: Binding): boolean {
  return declaration?.kind === 'method' && !has(declaration, Flag.accessor);
}

function isTypeParameter({ declaration }: Binding): boolean {
  return declaration?.kind === 'type_parameter';
}

/** Python's class body sees its own names, and so do the heads of its methods, but not their bodies. */
function inClass(body: Scope, named: readonly Binding[], use: Use, moment: Moment): Binding[] {
  const { scope } = moment;
  const isEarlier = ({ order }: Binding): boolean => order < moment.order;
  if (scope === body) return named.filter(isEarlier);
  if (scope.kind !== 'head' || scope.parent !== body) return [];
  // In `def date(self) -> date`, the annotation is not meant to be a member.
  return use === 'type'
    ? named.filter(({ declaration }) => /^_*[A-Z]/.test(declaration?.name ?? ''))
    : named.filter((one) => isEarlier(one) && one.declaration !== scope.owner);
}

/** Empty if the name is for the resolver. */
export function bindingsOf(
  { name, use }: Pick<Name, 'name' | 'use'>,
  moment: Moment,
  visibility: Visibility,
): readonly Binding[] {
  const { scoping, hasImplicitReceiver, separatesMethods = false } = visibility;
  const wantsType = use === 'type' && scoping !== 'assigned';
  let isInClosure = false;
  for (let scope: Scope | undefined = moment.scope; scope; scope = scope.parent) {
    const all = scope.bindings?.get(name);
    const named = wantsType ? all?.filter(canBeType) : all;
    if (named?.length && scope.kind !== 'members') {
      const found = visible(named, moment, scoping, isInClosure);
      const [first] = found;
      // What is assigned to a narrowed variable is assigned to the variable itself too.
      if (use === 'write' && scoping === 'hoisted' && first?.isNarrowing)
        return [first, ...bindingsOf({ name, use }, { ...moment, order: first.order }, visibility)];
      if (found.length > 0) return found;
    } else if (named?.length) {
      if (named.some(isTypeParameter) && scope.parent) return named.filter(isTypeParameter);
      const { owner } = scope;
      if (!scope.parent || owner.kind === 'module' || owner.kind === 'namespace') return named;
      const isPassed = separatesMethods && use !== 'call' && named.every(isMethod);
      if (hasImplicitReceiver && !isPassed) return named;
      const seen =
        scoping === 'assigned' && isType(owner) ? inClass(scope, named, use, moment) : [];
      if (seen.length > 0) return seen;
    }
    isInClosure ||= scope.kind === 'function';
  }
  return [];
}

/** Gives the term that stands in for the name, if that is a local variable or a type parameter. */
export function bind(
  name: Name,
  bindings: readonly Binding[],
  { scope }: Moment,
): Term | undefined {
  const declarations = bindings.flatMap(({ declaration }) => declaration ?? []);
  const [first] = declarations;
  if (!first) {
    const typed = bindings.find(({ isTyped }) => isTyped);
    const values = typed ? [typed.value] : bindings.map(({ value }) => value);
    return bindings.length > 0 ? either(values.filter((one) => one !== undefined)) : undefined;
  }
  if (first.kind === 'type_parameter') return { op: 'declared', declaration: first };
  const around = scope.kind === 'head' ? scope.parent?.owner : name.scope;
  const isInOwnBody = first.parent && isType(first.parent) && first.parent === around;
  const isParameterField = first.kind === 'field' && bindings.some(({ isRevealed }) => isRevealed);
  if (has(first, Flag.local) || isInOwnBody || isParameterField) name.declarations = declarations;
  return undefined;
}
