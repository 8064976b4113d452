// Functions, methods and closures.
import { either, Flag, UNKNOWN, type Declaration } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { declareShared, flagsOf, headOf } from './declarations';
import { declareTemplates, statedType, tagsOf } from './docblock';
import { declareOtherNames } from './laravel';

function declareParameters(walker: Walker, owner: Declaration, node: SyntaxNode): void {
  const tags = tagsOf(walker, node, 'param');
  for (const parameter of node.get('parameters')?.children ?? []) {
    const variable = parameter.get('name');
    const name = variable?.text.replace(/^&\s*/, '') ?? '';
    const tag =
      tags.findLast((one) => one.variable === name) ?? tagsOf(walker, parameter, 'var')[0];
    const type = statedType(walker, parameter.get('type'), tag);
    const isRest = parameter.type === 'variadic_parameter';
    const fallback = parameter.get('default_value');
    walker.visit(parameter.get('attributes'));
    walker.visit(fallback);
    owner.parameters.push({
      name: name.slice(1),
      type,
      arity: isRest ? 'rest' : fallback ? 'optional' : 'required',
    });
    walker.local(name, isRest ? walker.builtin('_array', [type ?? UNKNOWN]) : (type ?? UNKNOWN));
    if (parameter.type !== 'property_promotion_parameter' || !owner.parent) continue;
    const place = headOf(parameter, variable, fallback);
    walker.declareIn(owner.parent, 'field', name.slice(1), place, flagsOf(parameter)).type = type;
  }
}

function readFunction(walker: Walker, declaration: Declaration, node: SyntaxNode): undefined {
  const body = node.get('body');
  const stated = node.get('return_type');
  walker.body(declaration, () => {
    walker.visit(node.get('attributes'));
    declareTemplates(walker, declaration, node);
    declareParameters(walker, declaration, node);
    tagsOf(walker, node, 'throws');
    const type = statedType(walker, stated, tagsOf(walker, node, 'return').at(-1));
    const { returned } = walker.returning(undefined, () => {
      const value = walker.visit(body);
      if (node.type === 'arrow_function') walker.function.returned.push(value);
    });
    // A fluent method says `self`, and gives whatever it was called on.
    const isFluent =
      stated?.text === 'self' && returned.length > 0 && returned.every(({ op }) => op === 'self');
    declaration.type = isFluent ? returned[0] : (type ?? (body ? either(returned) : UNKNOWN));
  });
}

function isTest(walker: Walker, node: SyntaxNode, name: string): boolean {
  const marks = `${node.comment ?? ''} ${node.get('attributes')?.text ?? ''}`;
  return (
    /@test\b|[[\\]Test\b/.test(marks) ||
    (name.startsWith('test') && /Test(?:s|Case)?$/.test(walker.owner.name))
  );
}

const method: Handler = (walker, node) => {
  const name = node.get('name');
  const text = name?.text ?? '';
  const body = node.get('body');
  const flags =
    flagsOf(node) | (body ? 0 : Flag.abstract) | (isTest(walker, node, text) ? Flag.test : 0);
  const kind = text === '__construct' ? 'constructor' : 'method';
  const declaration = walker.declare(kind, text, headOf(node, name, body), flags);
  declareOtherNames(walker, declaration, node);
  // PHPUnit calls the method that one of these names.
  for (const [
    ,
    provider = '',
  ] of `${node.comment ?? ''} ${node.get('attributes')?.text ?? ''}`.matchAll(
    /(?:@dataProvider +|DataProvider\(['"])(\w+)/g,
  ))
    walker.member(walker.self, provider, node.source.lastIndexOf(provider, name?.start), 'call');
  return readFunction(walker, declaration, node);
};

const closure: Handler = (walker, node) => {
  const declaration = walker.declare('function', '', placeOf(node, undefined), Flag.local);
  readFunction(walker, declaration, node);
  return { op: 'declared', declaration };
};

export const FUNCTIONS: Handlers = {
  method_declaration: method,
  anonymous_function: closure,
  arrow_function: closure,
  function_definition(walker, node): undefined {
    const name = node.get('name');
    const place = headOf(node, name, node.get('body'));
    readFunction(walker, declareShared(walker, 'function', name?.text ?? '', place), node);
  },
};
