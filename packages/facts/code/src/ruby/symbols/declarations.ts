// Classes, modules and constants.
import { Flag, instance, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Kind, Place, Term, Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { argumentsOf, contextOf, declareMember, inType, literalOf } from './context';

const CLASS_MAKER = /^(?:::)?(?:(?:Class|Module|Struct)\.new|Data\.define)$/;

/** Only the last name of `A::B` has this use. */
export function constant(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (node?.type === 'constant') return walker.freeName(node.text, node.start, use);
  const name = node?.type === 'scope_resolution' ? node.get('name') : undefined;
  if (!node || !name) return walker.visit(node);
  const scope = node.get('scope');
  const of: Term = scope ? walker.visit(scope) : { op: 'path', name: '' };
  return walker.member(of, name.text, name.start, use);
}

/** An example group and a nameless class hold no constants of their own. */
function holderOfConstants(walker: Walker): Declaration {
  let at = contextOf(walker).type;
  while (at && (at.name === '' || at.flags & Flag.hidden || !/class|mixin/.test(at.kind)))
    at = at.parent;
  return at ?? walker.file;
}

function declareUnder(
  walker: Walker,
  owner: Declaration,
  kind: Kind,
  name: string,
  place: Place,
  flags = 0,
): Declaration {
  const all = flags | Flag.exported | (owner === walker.file ? Flag.shared : 0);
  return walker.declareIn(owner, kind, name, place, kind === 'constant' ? all : all | Flag.open);
}

/** `class A::B` opens `A` too, which an autoloader may be all that defines. */
function ownerOf(walker: Walker, path: SyntaxNode): Declaration {
  if (path.type !== 'scope_resolution') return holderOfConstants(walker);
  const scope = path.get('scope');
  if (!scope) return walker.file;
  const name = scope.get('name') ?? scope;
  if (name.type !== 'constant') return holderOfConstants(walker);
  const outer = ownerOf(walker, scope);
  if (outer.name === name.text) return outer;
  return declareUnder(walker, outer, 'mixin', name.text, placeOf(scope, name), Flag.implicit);
}

export function declareConstant(
  walker: Walker,
  kind: Kind,
  path: SyntaxNode,
  place: Place,
): Declaration {
  const name = path.get('name') ?? path;
  walker.visit(path.get('scope'));
  return declareUnder(walker, ownerOf(walker, path), kind, name.text, { ...place, at: name.start });
}

function declareType(kind: Kind): Handler {
  return (walker, node) => {
    const path = node.get('name');
    if (!path) return undefined;
    const base = node.get('superclass');
    const place = { ...placeOf(node, path), headEnd: (base ?? path).end };
    const outer = contextOf(walker).type;
    const declaration = declareConstant(walker, kind, path, place);
    // By convention, whatever includes a module is extended by the one of this name in it.
    if (declaration.name === 'ClassMethods')
      outer?.supertypes.push({ op: 'declared', declaration });
    const [parent] = base?.children ?? [];
    // In `class Error < Error`, the second is not the first.
    const early =
      parent?.text === declaration.name
        ? walker.member(UNKNOWN, parent.text, parent.start, 'extend')
        : undefined;
    inType(walker, declaration, () => {
      if (parent && isClassMaker(parent)) readMadeClass(walker, declaration, parent);
      else if (parent)
        declaration.supertypes.push(instance(early ?? constant(walker, parent, 'extend')));
      walker.visit(node.get('body'));
    });
    return undefined;
  };
}

export function isClassMaker(
  node: SyntaxNode | undefined,
): node is SyntaxNode & { readonly type: 'call' } {
  const receiver = node?.type === 'call' ? node.get('receiver') : undefined;
  if (!receiver || receiver.end - receiver.start > '::Module'.length) return false;
  return CLASS_MAKER.test(`${receiver.text}.${node?.get('method')?.text ?? ''}`);
}

/** Reads `Struct.new(:a) { … }` and its like as the body of the type that the reader is in. */
export function readMadeClass(walker: Walker, type: Declaration, call: SyntaxNode): void {
  const isStruct = /Struct|Data/.test(call.get('receiver')?.text ?? '');
  if (isStruct) type.supertypes.push(walker.builtin('Struct'));
  for (const argument of argumentsOf(call)) {
    const name = literalOf(argument);
    if (name !== undefined)
      declareMember(walker, 'method', name, placeOf(argument, argument), Flag.exported);
    else if (isStruct) walker.visit(argument);
    else type.supertypes.push(instance(constant(walker, argument, 'extend')));
  }
  walker.visit(call.get('block'));
}

/** For `Class.new`, and for the methods that are given to one object. */
export function anonymousClass(
  walker: Walker,
  node: SyntaxNode,
  read: (type: Declaration) => void,
): Term {
  const declaration = walker.declareIn(walker.owner, 'class', '', placeOf(node, undefined));
  inType(walker, declaration, () => read(declaration), { isBlock: true });
  return { op: 'declared', declaration };
}

export const DECLARATIONS: Handlers = {
  class: declareType('class'),
  module: declareType('mixin'),
  constant: (walker, node) => constant(walker, node, 'read'),
  scope_resolution: (walker, node) => node.get('name') && constant(walker, node, 'read'),
};
