// The constructions that do not name their class: `: cart(1)`, `return {1};` and `carts.emplace_back(1)`.
// The class is taken from a declaration in the same file, by its name alone, so each is a possible use.
import type { SyntaxNode } from '../../syntax/node';
import { perFile } from '../../syntax/per-file';
import type { Walker } from '../../syntax/walker';
import { textOf } from './context';
import { isNamedType, lastNameOf } from './types';

interface Stated {
  readonly type: SyntaxNode | undefined;
  /** It is no pointer, reference or array. */
  readonly isValue: boolean;
}

const EMPLACING = /^(?:try_)?emplace(?:_back|_front|_hint|_after)?$/;

/** By a local's name, or by `Class.field`. */
const statedIn = perFile(() => new Map<string, Stated>());
const returned = perFile(() => new WeakMap<Walker['function'], SyntaxNode | undefined>());

export function noteLocal(walker: Walker, node: SyntaxNode, name: SyntaxNode | undefined): void {
  if (name) statedIn(walker).set(textOf(walker, name), { type: node.get('type'), isValue: false });
}

/** Call it before the members are read, since fields mostly come after the constructors. */
export function noteFields(walker: Walker, owner: string, members: readonly SyntaxNode[]): void {
  for (const member of members.filter(({ type }) => type === 'field_declaration'))
    for (const declarator of member.all('declarator')) {
      const isValue = declarator.type === 'field_identifier';
      const name = textOf(walker, isValue ? declarator : declarator.ofType('field_identifier'));
      statedIn(walker).set(`${owner}.${name}`, { type: member.get('type'), isValue });
    }
}

/** For the function whose body is about to be read. */
export function noteReturned(walker: Walker, node: SyntaxNode): void {
  const declarator = node.get('declarator');
  if (!declarator?.type.endsWith('function_declarator')) return;
  const trailing = declarator.ofType('trailing_return_type')?.children[0];
  returned(walker).set(walker.function, trailing ? plainTypeOf(trailing) : node.get('type'));
}

function plainTypeOf(descriptor: SyntaxNode | undefined): SyntaxNode | undefined {
  return descriptor?.get('declarator') ? undefined : descriptor?.get('type');
}

function mayConstruct(walker: Walker, type: SyntaxNode | undefined, at: number): void {
  if (type && isNamedType(type) && !type.text.startsWith('std::'))
    walker.loose(textOf(walker, lastNameOf(type)), at, 'construct');
}

function fieldNamed(walker: Walker, name: string): Stated | undefined {
  return statedIn(walker).get(`${walker.type?.name ?? ''}.${name}`);
}

export function readFieldConstruction(walker: Walker, name: SyntaxNode): void {
  const field = fieldNamed(walker, name.text);
  if (field?.isValue) mayConstruct(walker, field.type, name.start);
}

export function readReturnedList(walker: Walker, value: SyntaxNode | undefined): void {
  if (value?.type === 'initializer_list' && !value.ofType('initializer_pair'))
    mayConstruct(walker, returned(walker).get(walker.function), value.start);
}

function templateArgumentsOf(type: SyntaxNode | undefined): SyntaxNode[] {
  return type ? (type.get('arguments')?.children ?? templateArgumentsOf(type.get('name'))) : [];
}

export function readEmplacement(walker: Walker, callee: SyntaxNode): void {
  const method = callee.get('field');
  const object = callee.get('argument');
  if (!method || !object || !EMPLACING.test(method.text)) return;
  const own = object.get('argument')?.type === 'this' ? object.get('field') : undefined;
  const name = textOf(walker, own ?? object);
  const isLocal = !own && walker.peek(name) === 'local';
  const container = isLocal ? statedIn(walker).get(name) : fieldNamed(walker, name);
  const count = container?.type && /map$/i.test(lastNameOf(container.type).text) ? 2 : 1;
  for (const item of templateArgumentsOf(container?.type).slice(0, count))
    mayConstruct(walker, plainTypeOf(item), method.start);
}
