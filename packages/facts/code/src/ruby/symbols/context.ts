// Where the reader is in a Ruby file: what `self` is, where a `def` goes, and which words are locals.
import { Flag, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Kind, Place, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { perFile } from '../../syntax/per-file';
import type { Walker } from '../../syntax/walker';

export interface Context {
  /** None at the top of a file. */
  readonly type: Declaration | undefined;
  /** Whether `self` is the type itself. */
  readonly isStatic: boolean;
  /** As inside `class << self`. */
  readonly definesStatic: boolean;
  readonly method: Declaration | undefined;
  /** Any other word is a call. */
  readonly locals: Set<string>;
  /** Those of them that end with the current block. */
  readonly blockLocals: ReadonlySet<string>;
  /** What RSpec's `described_class` is. */
  readonly described: Term | undefined;
  /** Whether what is defined next is. */
  readonly visibility: { isPublic: boolean };
}

const stateOf = perFile(() => {
  const context: Context = {
    type: undefined,
    isStatic: false,
    definesStatic: false,
    method: undefined,
    locals: new Set(),
    blockLocals: new Set(),
    described: undefined,
    visibility: { isPublic: true },
  };
  return { context, members: new Map<Declaration, Map<string, Declaration>>() };
});

export function contextOf(walker: Walker): Context {
  return stateOf(walker).context;
}

export function within<Result>(
  walker: Walker,
  changes: Partial<Context>,
  read: () => Result,
): Result {
  const state = stateOf(walker);
  const outer = state.context;
  state.context = { ...outer, ...changes };
  const result = read();
  state.context = outer;
  return result;
}

/** Reads the body of a class or a module. A block, unlike `class`, still sees the locals around it. */
export function inType(
  walker: Walker,
  type: Declaration,
  read: () => void,
  { isBlock = false } = {},
): void {
  const locals = new Set(isBlock ? contextOf(walker).locals : []);
  const visibility = { isPublic: true };
  const changes = { type, isStatic: true, definesStatic: false, method: undefined };
  within(walker, { ...changes, locals, visibility }, () => walker.members(type, read));
}

export function selfIn(walker: Walker, isStatic = contextOf(walker).isStatic): Term {
  const { type: declaration } = contextOf(walker);
  return declaration ? { op: isStatic ? 'declared' : 'self', declaration } : UNKNOWN;
}

/** What this file has declared in the current type. */
export function ownMember(
  walker: Walker,
  name: string,
  isStatic: boolean,
): Declaration | undefined {
  const { context, members } = stateOf(walker);
  return members.get(context.type ?? walker.file)?.get(`${String(isStatic)} ${name}`);
}

/** Blocks do not confine a definition, so it goes to the current type wherever it stands. */
export function declareMember(
  walker: Walker,
  kind: Kind,
  name: string,
  place: Place,
  flags: number,
): Declaration {
  const { context, members } = stateOf(walker);
  const owner = context.type ?? walker.file;
  const shared = context.type ? 0 : Flag.shared;
  const declaration = walker.declareIn(owner, kind, name, place, flags | shared);
  const own = members.get(owner) ?? new Map<string, Declaration>();
  members.set(owner, own.set(`${String((flags & Flag.static) !== 0)} ${name}`, declaration));
  return declaration;
}

/** For a method that is defined here. */
export function methodFlags(walker: Walker): number {
  const { definesStatic, visibility } = contextOf(walker);
  return (definesStatic ? Flag.static : 0) | (visibility.isPublic ? Flag.exported : 0);
}

/** The text of a symbol, or of a string with nothing interpolated. */
export function literalOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'simple_symbol') return node.text.slice(1);
  const [content, more] = node && /string$|_symbol$/.test(node.type) ? node.children : [];
  return content?.type === 'string_content' && !more ? content.text : undefined;
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  return call.get('arguments')?.children ?? [];
}

export function keyOf(pair: SyntaxNode): string | undefined {
  const key = pair.type === 'pair' ? pair.get('key') : undefined;
  return key?.type === 'hash_key_symbol' ? key.text : literalOf(key);
}

/** The value of a call's keyword argument. */
export function optionOf(call: SyntaxNode, key: string): SyntaxNode | undefined {
  return argumentsOf(call)
    .find((one) => keyOf(one) === key)
    ?.get('value');
}
