// Classes, their members and their decorators.
import { Flag, instance } from '@codegenie/symbols/building';
import type { Declaration, Term } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { readInlineTemplate } from './angular';
import { access } from './expressions';
import {
  annotationOf,
  declareTypeParameters,
  exportFlags,
  isFunction,
  readFunction,
} from './functions';
import { symbolKeyOf } from './symbol-keys';
import { bare, nameOf, type Handlers, type NodeOf, type Walker } from './walker';

type ClassNode = NodeOf<'ClassDeclaration' | 'ClassExpression'>;

type Fields = Map<string, Declaration | undefined>;

const fields = new WeakMap<Declaration, Fields>();
const staticFields = new WeakMap<Declaration, Fields>();

/** In JavaScript, assigning to `this.size` declares it. Gives that field, unless the body declares the name. */
export function fieldsOf(type: Declaration, isStatic = false): Fields {
  const tables = isStatic ? staticFields : fields;
  const known: Fields = tables.get(type) ?? new Map<string, undefined>();
  tables.set(type, known);
  return known;
}

/** Adds to what a field of no stated type holds. TypeScript lets no other code give it another type. */
export function giveToField(walker: Walker, field: Declaration, value: Term): void {
  walker.infer(field, value);
  if (walker.isTyped || !field.parent) return;
  field.flags |= Flag.inferred;
  walker.assignInherited(field.parent, field.name, value);
}

function readMember(
  walker: Walker,
  type: Declaration,
  node: ClassNode['body']['body'][number],
): void {
  const own: Term = { op: 'self', declaration: type };
  const isStatic = node.type === 'StaticBlock' || node.static;
  const receiver: Term = isStatic ? { op: 'class', of: own } : own;
  const frame = { this: receiver, expected: undefined, returned: [] };
  if (!('key' in node)) return void walker.inFrame(frame, () => walker.visit(node));
  const symbol = node.computed ? symbolKeyOf(walker, node.key) : undefined;
  const name = nameOf(node.key, node.computed) ?? (walker.visit(node.key), symbol ?? '');
  const kind = 'kind' in node ? node.kind : 'field';
  const isHidden =
    name.startsWith('#') || node.accessibility === 'private' || node.accessibility === 'protected';
  const flags =
    (isStatic ? Flag.static : 0) |
    (symbol === undefined ? 0 : Flag.implicit) |
    (isHidden ? 0 : type.flags & Flag.exported) |
    (node.override ? Flag.override : 0) |
    (kind === 'get' || kind === 'set' ? Flag.accessor : 0);
  const value = node.value && bare(node.value);
  const isMethod = isFunction(value) || value?.type === 'TSEmptyBodyFunctionExpression';
  const place = walker.placeOf(node, node.key, isMethod ? value.body : value);
  const member = walker.declare(
    kind === 'constructor' ? kind : isMethod ? 'method' : 'field',
    name,
    place,
    flags,
  );
  if (kind === 'get' && !walker.isTyped)
    walker.assignInherited(type, name, { op: 'declared', declaration: member });
  walker.inFrame(frame, () =>
    walker.body(member, () => {
      walker.visitAll(node.decorators);
      const stated = annotationOf(walker, node);
      const expected = (node.value && walker.satisfiedBy(node.value)) ?? stated;
      if (isMethod) readFunction(walker, member, value, { expected, receiver });
      else {
        const given = node.value ? walker.visit(node.value, stated) : undefined;
        if (stated) member.type = stated;
        else if (given) giveToField(walker, member, given);
        fieldsOf(type, isStatic).set(name, member);
      }
    }),
  );
}

export function readClass(walker: Walker, declaration: Declaration, node: ClassNode): Term {
  for (const member of node.body.body)
    if ('key' in member)
      fieldsOf(declaration, member.static).set(
        nameOf(member.key, member.computed) ?? symbolKeyOf(walker, member.key) ?? '',
        undefined,
      );
  if (node.declare || walker.isAmbient) declaration.flags |= Flag.ambient;
  const own: Term = { op: 'declared', declaration };
  walker.body(declaration, () => {
    if (node.id && node.id.name !== declaration.name) walker.local(node.id.name, own);
    walker.visitAll(node.decorators);
    declareTypeParameters(walker, declaration, node);
    const extended = (
      name: Node,
      given: NodeOf<'TSTypeParameterInstantiation'> | null | undefined,
    ): Term =>
      instance(
        access(walker, name, 'extend'),
        given ? walker.visitAll(given.params) : walker.docs.argumentsOfBase(declaration),
      );
    declaration.supertypes = [
      ...(node.superClass ? [extended(node.superClass, node.superTypeArguments)] : []),
      ...(node.implements ?? []).map((one) => extended(one.expression, one.typeArguments)),
    ];
    walker.members(declaration, () =>
      node.body.body.forEach((member) => readMember(walker, declaration, member)),
    );
  });
  return own;
}

export const CLASSES: Handlers = {
  ClassDeclaration(walker, node): Term {
    const place = walker.placeOf(node, node.id, node.body);
    return readClass(
      walker,
      walker.declare('class', node.id?.name ?? 'default', place, exportFlags(walker, node)),
      node,
    );
  },
  ClassExpression(walker, node): Term {
    const place = walker.placeOf(node, node.id, node.body);
    return readClass(walker, walker.declare('class', '', place), node);
  },
  Decorator(walker, { expression }): Term {
    readInlineTemplate(walker, expression);
    const first = walker.declarations.length;
    const called = access(walker, expression, 'call');
    // The `type` of `@Field({ type: () => Photo })` is an option, and no method of anything here.
    for (const one of walker.declarations.slice(first))
      if (one.parent?.kind === 'object') one.flags |= Flag.implicit;
    return called;
  },
};
