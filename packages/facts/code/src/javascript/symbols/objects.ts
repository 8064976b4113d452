// Object literals, whose properties are members as a class's are.
import { either, Flag, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Term } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { isFunction, readFunction } from './functions';
import { flagsOfSpread } from './modules';
import { symbolKeyOf } from './symbol-keys';
import { bare, nameOf, type Handlers, type NodeOf, type Walker } from './walker';

const MOST_LAID_OVER = 64;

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

export const OBJECTS: Handlers = {
  ObjectExpression: (walker, node, expected) => objectNamed(walker, '', node, expected),
};
