// An expression or a type, cut down to what decides which definition a name means. A local
// variable has no term of its own: each use of it is the term that it was given.
import type { Declaration } from './declaration';

export const USES = [
  'none',
  'call',
  'construct',
  'type',
  'extend',
  'read',
  'write',
  'import',
  'import_from',
] as const;

/** With `none`, a term only helps to work out a type, and is no reference. `import_from` names the type whose members are imported. */
export type Use = (typeof USES)[number];

interface Named {
  readonly name: string;
  /** The declaration that it stands in. */
  readonly scope: Declaration;
  readonly line: number;
  use: Use;
  /** The call that it is the callee of. */
  call: Call | undefined;
  /** How many type arguments follow it, where that tells types apart. */
  typeArity?: number;
}

export interface Name extends Named {
  readonly op: 'name';
  /** Empty unless the file alone decides what it means, as for a nested function. */
  declarations: Declaration[];
  /** The member after it, where that decides between a value and a type of this name. */
  member?: Member;
}

export const Doubt = {
  /** The code surely means some member of this name, as in `const { add } = cart; add()`. */
  implied: 1,
  /** It is mostly no member at all, as in `job['size']`, so it counts only if the receiver is known to have one. */
  slight: 2,
} as const;

/** The name of the member in `handlers[kind]`. */
export const COMPUTED = '[]';

export interface Member extends Named {
  readonly op: 'member';
  readonly of: Term;
  /** Only where the source does not name it as a member. The use is then at most possible. */
  readonly doubt?: number;
}

/** A parameter that a test runner fills from the fixture of its name. */
export interface Injected extends Named {
  readonly op: 'injected';
}

/** A word in code that could not be parsed. It may mean any definition of its name. */
export interface Loose extends Named {
  readonly op: 'loose';
}

/** A name at one place in a file. */
export type Site = Name | Member | Injected | Loose;

/** The label of an argument that stands for any number of them. */
export const SPREAD = '...';
/** The label of a lambda after the brackets, which is for the last parameter. */
export const TRAILING = '{}';

export interface Call {
  readonly op: 'call' | 'new';
  readonly of: Term;
  readonly arguments: Term[];
  /** Empty, or for each argument its parameter's name, `SPREAD` or `''`. */
  readonly labels: string[];
  readonly typeArguments: Term[];
}

export type Term =
  | Site
  | Call
  /** `nothing` is null and its like, which adds nothing to an `either`. */
  | { readonly op: 'unknown' | 'nothing' }
  /** The value of a lambda, a literal or a type that is declared in place. */
  | { readonly op: 'declared'; readonly declaration: Declaration }
  /** The receiver in a type or an extension; or the same, seen as its supertypes. */
  | { readonly op: 'self' | 'super'; readonly declaration: Declaration }
  /** A value of the type that `of` names. */
  | { readonly op: 'instance'; readonly of: Term; readonly arguments: Term[] }
  /** A value of one of the types in the language's library. */
  | { readonly op: 'builtin'; readonly name: string; readonly arguments: Term[] }
  /** The type of a value, as a value. */
  | { readonly op: 'class'; readonly of: Term }
  /** What the language's linker finds for this specifier. */
  | { readonly op: 'module'; readonly name: string }
  /** A dotted name, from the root of all namespaces. */
  | { readonly op: 'path'; readonly name: string }
  /** One of them; all at once; the first that is neither unknown nor from outside; each in its place; the result of arithmetic. */
  | { readonly op: 'either' | 'both' | 'first' | 'tuple' | 'widest'; readonly terms: Term[] }
  /** What a loop over it gives; or what an index gives. `position` is -1 unless it is a constant. */
  | { readonly op: 'item' | 'entry'; readonly of: Term; readonly position: number }
  /** Its library field of this name if it has one, and otherwise itself: `await` is one. */
  | { readonly op: 'unwrap'; readonly of: Term; readonly name: string }
  /** The value `of` of a C++ template, whose arguments are spelled as `name`. They may select a specialization, but never surely if that is empty. */
  | { readonly op: 'specialized'; readonly of: Term; readonly name: string }
  /** The value `of`, where the call `by` has given true. That says more of it only if it is a type guard. */
  | { readonly op: 'guarded'; readonly of: Term; readonly by: Term }
  /** What the call `of` takes at this position; or what the function `of` does. */
  | { readonly op: 'expected' | 'parameter'; readonly of: Term; readonly position: number };

export const UNKNOWN: Term = { op: 'unknown' };
export const NOTHING: Term = { op: 'nothing' };

export function isSite(term: Term): term is Site {
  return 'use' in term;
}

export function isCall(term: Term): term is Call {
  return term.op === 'call' || term.op === 'new';
}

export function instance(of: Term, typeArguments: Term[] = []): Term {
  return of.op === 'unknown' ? of : { op: 'instance', of, arguments: typeArguments };
}

/** For a type that only a comment states, or that is computed. If it is not the repository's, its value may be anything. */
export function unchecked(of: Term): Term {
  return { op: 'unwrap', of, name: '' };
}

export function either(terms: readonly Term[]): Term {
  const some = [...new Set(terms)].filter(({ op }) => op !== 'nothing');
  return some.length > 1 ? { op: 'either', terms: some } : (some[0] ?? NOTHING);
}

export function itemOf(of: Term, position = -1): Term {
  return of.op === 'unknown' ? of : { op: 'item', of, position };
}

export function entryOf(of: Term, position = -1): Term {
  return of.op === 'unknown' ? of : { op: 'entry', of, position };
}

/** What a function that is expected here takes at this position. */
export function parameterOf(expected: Term | undefined, position: number): Term {
  return expected && expected.op !== 'unknown'
    ? { op: 'parameter', of: expected, position }
    : UNKNOWN;
}

/** A call that has no arguments yet. */
export function callOf(of: Term, op: Call['op'] = 'call'): Call {
  const call: Call = { op, of, arguments: [], labels: [], typeArguments: [] };
  if (isSite(of)) of.call = call;
  return call;
}

/** What the call takes as its next argument. A lambda there gets its parameters' types from this. */
export function nextExpected(call: Call): Term {
  return { op: 'expected', of: call, position: call.arguments.length };
}

export function addArgument(call: Call, argument: Term, label = ''): void {
  if (label !== '' || call.labels.length > 0) {
    while (call.labels.length < call.arguments.length) call.labels.push('');
    call.labels.push(label);
  }
  call.arguments.push(argument);
}

/** For a call that the language makes by itself. */
export const NO_ARGUMENTS: Call = callOf(UNKNOWN);
