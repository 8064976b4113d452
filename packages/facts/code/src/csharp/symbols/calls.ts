// Calls, constructions with their initializers, attributes and lambdas.
import { addArgument, callOf, either, Flag, instance, isSite } from '@codegenie/symbols/building';
import { Doubt, itemOf, nextExpected, parameterOf, UNKNOWN } from '@codegenie/symbols/building';
import type { Call, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { access } from './expressions';
import { allOfType, parametersIn, says } from './heads';
import { identifierOf, qualifierOf, simpleName, textOf, typeArguments, typeName } from './types';

function addArguments(walker: Walker, call: Call, nodes: readonly SyntaxNode[] = []): Call {
  for (const { children } of nodes) {
    const label = children.length > 1 ? textOf(children[0]) : '';
    // A record's property has its parameter's name.
    if (call.op === 'new' && label !== '')
      walker.suggested(call, label, children[0]?.start ?? 0, 'write', Doubt.slight);
    addArgument(call, walker.visit(children.at(-1), nextExpected(call)), label);
  }
  return call;
}

export function construction(walker: Walker, type: Term, list: SyntaxNode | undefined): Call {
  return addArguments(walker, callOf(type, 'new'), list?.children);
}

/** For `base(…)` and `new(…)`, which count as uses of a type that is named somewhere else. */
export function constructAgain(walker: Walker, type: Term | undefined, list: SyntaxNode): Call {
  const named = type?.op === 'instance' && isSite(type.of) ? type.of : undefined;
  if (!named) return construction(walker, { op: 'class', of: type ?? UNKNOWN }, list);
  const site =
    named.op === 'member'
      ? walker.member(named.of, named.name, list.start, 'construct')
      : walker.name(named.name, list.start, 'construct');
  site.typeArity = named.typeArity;
  return construction(walker, site, list);
}

function initialize(walker: Walker, made: Term, initializer: SyntaxNode | undefined): Term {
  for (const entry of initializer?.children ?? []) {
    const key = entry.type === 'assignment_expression' ? entry.get('left') : undefined;
    if (key?.type !== 'identifier') walker.visit(entry, itemOf(made));
    else walker.visit(entry.get('right'), walker.member(made, textOf(key), key.start, 'write'));
  }
  return made;
}

/** The node that holds the callee's name and type arguments. */
function calleeName(callee: SyntaxNode): SyntaxNode {
  return callee.ofType('member_binding_expression') ?? callee;
}

const invocation: Handler = (walker, node) => {
  const callee = node.get('function');
  const list = node.get('arguments')?.children;
  if (!callee) return undefined;
  if (callee.text === 'nameof') {
    walker.visitAll(list);
    return walker.builtin('String');
  }
  const call = callOf(access(walker, callee, 'call'));
  call.typeArguments.push(...typeArguments(walker, calleeName(callee)));
  return addArguments(walker, call, list);
};

const objectCreation: Handler = (walker, node) => {
  const type = node.get('type');
  if (!type) return undefined;
  const call = construction(walker, typeName(walker, type, 'construct'), node.get('arguments'));
  call.typeArguments.push(...typeArguments(walker, type));
  return initialize(walker, call, node.get('initializer'));
};

const attribute: Handler = (walker, node) => {
  const path = node.get('name');
  if (!path) return undefined;
  const name = textOf(identifierOf(path)).replace(/(?:Attribute)?$/, 'Attribute');
  const type = simpleName(walker, qualifierOf(walker, path), path, 'construct', name);
  const all = node.ofType('attribute_argument_list')?.children ?? [];
  const settings = all.filter((one) => one.ofType('assignment_expression'));
  typeArguments(walker, path);
  addArguments(
    walker,
    callOf(type, 'new'),
    all.filter((one) => !settings.includes(one)),
  );
  for (const setting of settings) initialize(walker, instance(type), setting);
  return undefined;
};

const lambda: Handler = (walker, node, expected) => {
  const declaration = walker.declare('function', '', placeOf(node, undefined), Flag.local);
  const list = node.get('parameters');
  const body = node.get('body') ?? node.ofType('block');
  walker.body(declaration, () => {
    declaration.parameters =
      list?.type === 'implicit_parameter'
        ? [{ name: textOf(list), type: undefined, arity: 'required' }]
        : parametersIn(walker, list);
    declaration.parameters.forEach(({ name, type }, at) =>
      walker.local(name, type ?? parameterOf(expected, at)),
    );
    const { returned } = walker.returning(undefined, () => {
      const value = walker.visit(body);
      if (body?.type !== 'block') walker.function.returned.push(value);
    });
    const result = either(returned);
    declaration.type = says(node, 'async') ? walker.builtin('Task', [result]) : result;
  });
  return { op: 'declared', declaration };
};

const anonymousObject: Handler = (walker, node) => {
  const declaration = walker.declare('object', '', placeOf(node, undefined), Flag.local);
  let key: SyntaxNode | undefined;
  for (const child of node.children) {
    if (/^\s*=(?!=)/.test(node.source.slice(child.end, child.end + 8))) {
      key = child;
      continue;
    }
    const name = textOf(key ?? identifierOf(child));
    const place = placeOf(child, undefined);
    walker.declareIn(declaration, 'field', name, place, Flag.implicit).type = walker.visit(child);
    key = undefined;
  }
  return { op: 'declared', declaration };
};

export const CALLS: Handlers = {
  invocation_expression: invocation,
  object_creation_expression: objectCreation,
  attribute,
  lambda_expression: lambda,
  anonymous_method_expression: lambda,
  anonymous_object_creation_expression: anonymousObject,
  argument: (walker, node, expected) => walker.visit(node.children.at(-1), expected),
  initializer_expression: (walker, node, expected = UNKNOWN) => initialize(walker, expected, node),
  implicit_object_creation_expression(walker, node, expected = UNKNOWN): Term {
    for (const list of allOfType(node, 'argument_list')) constructAgain(walker, expected, list);
    initialize(walker, expected, node.ofType('initializer_expression'));
    // An argument's type cannot rest on the overload that it helps to choose.
    return expected.op === 'expected' ? UNKNOWN : expected;
  },
  with_expression(walker, node): Term {
    const record = walker.visit(node.children[0]);
    for (const {
      children: [key, value],
    } of allOfType(node, 'with_initializer'))
      walker.visit(value, walker.member(record, textOf(key), key?.start ?? node.start, 'write'));
    return record;
  },
};
