// Functions and closures. `self` is not counted among a method's parameters.
import { Flag, has, parameterOf, type Parameter, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { attributesOf } from './attributes';
import { declareTypeParameters } from './items';
import { flagsOf } from './modules';
import { textOf } from './paths';
import { bindPattern } from './patterns';
import { declareMacro } from './procedural-macros';
import { readFixtures } from './rstest';

function declareParameters(walker: Walker, node: SyntaxNode, expected?: Term): Parameter[] {
  const all = node.get('parameters')?.children ?? [];
  const typedSelf = all.find((one) => one.get('pattern')?.type === 'self');
  walker.visit(typedSelf?.get('type'));
  const nodes = all.filter(
    (one) => one !== typedSelf && !/^(?:self_parameter|attribute_item)$/.test(one.type),
  );
  return nodes.map((one, at) => {
    const isTyped = one.type === 'parameter';
    const type = isTyped ? walker.visit(one.get('type')) : undefined;
    bindPattern(walker, isTyped ? one.get('pattern') : one, type ?? parameterOf(expected, at));
    return { name: '', type, arity: 'required' };
  });
}

const functionItem: Handler = (walker, node) => {
  const name = node.get('name');
  const body = node.get('body');
  const owner = walker.isAmongMembers && walker.type === walker.owner ? walker.owner : undefined;
  const implementsTrait = owner?.kind === 'extension' && owner.supertypes.length > 0;
  const isPublic = implementsTrait || (owner?.kind === 'interface' && has(owner, Flag.exported));
  const flags = flagsOf(node) | (body ? 0 : Flag.abstract) | (isPublic ? Flag.exported : 0);
  const kind = owner ? 'method' : 'function';
  const declaration = walker.declare(kind, textOf(name), placeOf(node, name, body), flags);
  declareMacro(walker, declaration, attributesOf(node));
  walker.body(declaration, () => {
    readFixtures(walker, node);
    declareTypeParameters(walker, declaration, node);
    declaration.parameters = declareParameters(walker, node);
    declaration.type = walker.visit(node.get('return_type'));
    walker.visit(body);
  });
  return undefined;
};

const closure: Handler = (walker, node, expected) => {
  const declaration = walker.declare('function', '', placeOf(node, undefined), Flag.local);
  walker.body(declaration, () => {
    const list = node.get('parameters');
    // The grammar has no node for `_`, so what follows one would be out of place.
    const hasGap = /(?:^|\W)_\s*,/.test(list?.ownText ?? '');
    declaration.parameters = declareParameters(walker, node, hasGap ? undefined : expected);
    const stated = node.get('return_type');
    const result = stated && walker.visit(stated);
    const value = walker.visit(node.get('body'));
    declaration.type = result ?? value;
  });
  return { op: 'declared', declaration };
};

export const FUNCTIONS: Handlers = {
  function_item: functionItem,
  function_signature_item: functionItem,
  closure_expression: closure,
};
