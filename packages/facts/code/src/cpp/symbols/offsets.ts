// `offsetof` and the macros that are built on it. Their last two arguments are a type and its field.
import { Doubt, instance, UNKNOWN, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Handlers, Walker } from '../../syntax/walker';
import { textOf } from './context';
import { namedType } from './types';

const MACRO =
  /^(?:container_of(?:_const)?|CONTAINING_RECORD|__builtin_offsetof|offsetofend|sizeof_field|(?:h?list|rb)_(?:first_|last_)?entry(?:_or_null|_safe|_rcu)?)$/;
const TAGGED = /^(?:const\s+)?(?:struct|union)\s+(\w+)\s*,/;

function valueOf(walker: Walker, type: SyntaxNode, field: SyntaxNode): Term {
  // The parser may have been given a stand-in for `struct cart`.
  const [, tag] = TAGGED.exec(walker.text.slice(type.start, field.start)) ?? [];
  if (tag !== undefined) return instance(walker.freeName(tag, type.start, 'type'));
  if (type.text === '_') return UNKNOWN;
  if (type.type.endsWith('identifier')) return namedType(walker, type);
  const value = walker.visit(type);
  return type.type === 'type_descriptor' ? value : UNKNOWN;
}

/** Reads the arguments and says so, if the call is of such a macro. */
export function readOffsetMacro(walker: Walker, name: string, list?: SyntaxNode): boolean {
  const given = list && MACRO.test(name) ? list.children : [];
  const [type, field] = given.slice(-2);
  if (!type || field?.type !== 'identifier') return false;
  // A function of such a name takes values.
  const bound = type.type === 'identifier' ? walker.peek(type.text) : undefined;
  if (bound === 'local' || (typeof bound === 'object' && bound.kind === 'variable')) return false;
  walker.visitAll(given.slice(0, -2));
  const owner = valueOf(walker, type, field);
  walker.suggested(owner, textOf(walker, field), field.start, 'read', Doubt.implied);
  return true;
}

export const OFFSETS: Handlers = {
  offsetof_expression(walker, { children }): undefined {
    const [type, field] = children;
    if (!type || !field) return void walker.visitAll(children);
    walker.member(valueOf(walker, type, field), textOf(walker, field), field.start, 'read');
  },
};
