// Classes and object literals: the values that have members.
import { either, Flag, instance, UNKNOWN } from '@codegenie/symbols/building';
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
import { flagsOfSpread } from './modules';
import { symbolKeyOf } from './symbol-keys';
import { bare, nameOf, type Handlers, type NodeOf, type Walker } from './walker';

type ClassNode = NodeOf<'ClassDeclaration' | 'ClassExpression'>;

type Fields = Map<string, Declaration | undefined>;

const MOST_LAID_OVER = 64;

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

function readComputed(walker: Walker, owner: Declaration, node: NodeOf<'Property'>): void {
  const [, value] = walker.body(owner, () => walker.visitAll([node.key, node.value]));
  const name = node.kind === 'init' ? symbolKeyOf(walker, node.key) : undefined;
  if (name === undefined) return;
  const flags = Flag.implicit | (walker.isTyped ? 0 : Flag.inferred);
  walker.declare('field', name, walker.placeOf(node, node.key), flags).type = value;
}

/** Where its object's last spread is, seen from a property. */
type Spreads = 'none' | 'before' | 'after';

/** As in `const ROUTES = { HOME: '/' }`, whose keys are definitions as an enum's members are. */
function isEnumLike({ kind, name, parent }: Declaration): boolean {
  return kind === 'constant' && parent?.kind === 'file' && /^\p{Lu}/u.test(name);
}

/** As tRPC's `procedure.query(() => …)` is. */
function isProcedure(value: Node): boolean {
  if (value.type !== 'CallExpression' || value.callee.type !== 'MemberExpression') return false;
  return (
    /^(?:query|mutation|subscription)$/.test(nameOf(value.callee.property) ?? '') &&
    isFunction(value.arguments[0])
  );
}

function readProperty(
  walker: Walker,
  owner: Declaration,
  node: NodeOf<'Property'>,
  expected: Term | undefined,
  spreads: Spreads,
): void {
  const name = nameOf(node.key, node.computed);
  if (name === undefined) return readComputed(walker, owner, node);
  const value = bare(node.value);
  const use = walker.isTyped && !isFunction(value) ? 'write' : 'none';
  const wanted = expected && walker.member(expected, name, node.key.start, use);
  const stated = walker.satisfiedBy(node.value) ?? wanted;
  const isFinal = !expected && spreads !== 'after';
  const isPlain = node.key.type === 'Identifier' && value.type !== 'Identifier';
  const isListed = isFinal && isPlain && isEnumLike(owner);
  const isNamed = isListed || isProcedure(value);
  // A literal leads to no definition, but it hides the one that a spread brought.
  const hides = isFinal && spreads === 'before';
  if (isFunction(value)) {
    const flags = (owner.flags & Flag.exported) | (node.kind === 'init' ? 0 : Flag.accessor);
    const method = walker.declare(
      'method',
      name,
      walker.placeOf(node, node.key, value.body),
      flags,
    );
    readFunction(walker, method, value, {
      expected: stated,
      receiver: { op: 'self', declaration: owner },
    });
  } else if (value.type !== 'Literal' || isListed || hides) {
    const flags =
      (isNamed ? owner.flags & Flag.exported : Flag.implicit) |
      (walker.isTyped ? 0 : Flag.inferred);
    const place = { ...walker.placeOf(node, node.key), signature: name };
    const field = walker.declare('field', name, place, flags);
    if (value.type === 'ObjectExpression') readObject(walker, field, value, stated);
    else field.type = walker.body(field, () => walker.visit(node.value, stated));
  }
}

/** In `{ logger, ...options }`, the options may replace the logger. The object's fields were declared from `start` on. */
function layOver(walker: Walker, owner: Declaration, spread: Term, start: number): void {
  for (const field of walker.declarations.slice(start, start + MOST_LAID_OVER))
    if (field.parent === owner && field.kind === 'field' && field.type)
      field.type = either([field.type, walker.implied(spread, field.name)]);
}

/** Makes its properties the members of `owner`, which is the variable that holds it or else an `object`. */
export function readObject(
  walker: Walker,
  owner: Declaration,
  node: NodeOf<'ObjectExpression'>,
  expected?: Term,
): Term {
  const stated = expected?.op === 'unknown' ? undefined : expected;
  const start = walker.declarations.length;
  const lastSpread = node.properties.findLastIndex(({ type }) => type === 'SpreadElement');
  const spreadsAt = (at: number): Spreads =>
    lastSpread < 0 ? 'none' : lastSpread < at ? 'before' : 'after';
  walker.members(owner, () => {
    for (const [at, one] of node.properties.entries()) {
      if (one.type === 'Property') readProperty(walker, owner, one, stated, spreadsAt(at));
      else {
        const spread = walker.body(owner, () => walker.visit(one.argument, stated));
        owner.supertypes.unshift(spread);
        if (walker.isTyped) continue;
        layOver(walker, owner, spread, start);
        if (one !== node.properties[0])
          walker.declareIn(
            owner,
            'export',
            '*',
            walker.placeOf(one, null),
            flagsOfSpread(one),
          ).type = spread;
      }
    }
  });
  if (stated) owner.supertypes.push(stated);
  return { op: 'declared', declaration: owner };
}

export function objectNamed(
  walker: Walker,
  name: string,
  node: NodeOf<'ObjectExpression'>,
  expected?: Term,
): Term {
  if (node.properties.length === 0) return UNKNOWN;
  const owner = walker.declare(
    'object',
    name,
    walker.placeOf(node, null),
    Flag.hidden | Flag.implicit,
  );
  return readObject(walker, owner, node, expected);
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
  ObjectExpression: (walker, node, expected) => objectNamed(walker, '', node, expected),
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
