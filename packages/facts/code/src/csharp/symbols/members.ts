// Methods, constructors, properties, fields and events.
import { Flag, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Kind, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { constructAgain, construction } from './calls';
import { extendWith, withReceiver } from './extensions';
import { allOfType, declareParameters, declareTypeParameters, flagsOf, headOf } from './heads';
import { says, visitAttributes } from './heads';
import { declareCommand, declareObservable } from './mvvm';
import { textOf, typeIn } from './types';

function readHead(walker: Walker, declaration: Declaration, node: SyntaxNode): void {
  visitAttributes(walker, node);
  withReceiver(walker, declaration, node, () => {
    declareTypeParameters(walker, declaration, node);
    declaration.type = typeIn(walker, node.get('returns') ?? node.get('type'));
    typeIn(walker, node.ofType('explicit_interface_specifier')?.children[0]);
    declareParameters(walker, declaration, node.get('parameters'));
  });
}

/** An `async` method returns what its task holds. */
function returnedBy({ type }: Declaration, node: SyntaxNode): Term | undefined {
  return says(node, 'async') && type?.op === 'instance' ? type.arguments[0] : type;
}

function readInitializer(walker: Walker, node: SyntaxNode | undefined): void {
  const list = node?.ofType('argument_list');
  const { type } = walker;
  if (!node || !list || !type) return;
  if (node.ownText.includes('base')) return void constructAgain(walker, type.supertypes[0], list);
  const own = walker.freeName(type.name, node.start, 'construct');
  own.typeArity = type.typeParameters.length;
  construction(walker, own, list);
}

function operatorName(node: SyntaxNode): string {
  const head = node.source.slice(node.start, node.get('parameters')?.start);
  return head.slice(head.lastIndexOf('operator')).trim().replace(/\s+/g, ' ');
}

function callable(kind: Kind, extra = 0, nameOf?: (node: SyntaxNode) => string): Handler {
  return (walker, node) => {
    const name = node.get('name');
    const body = node.get('body');
    const initializer = node.ofType('constructor_initializer');
    // What implements an interface explicitly can be called only through that interface.
    const isExplicit = node.ofType('explicit_interface_specifier') !== undefined;
    const flags =
      flagsOf(walker, node) |
      extra |
      (body ? 0 : Flag.abstract) |
      (isExplicit ? Flag.hidden | Flag.override : 0);
    const isRunOnLoad = kind === 'constructor' && says(node, 'static');
    const declaration = walker.declare(
      isRunOnLoad ? 'method' : kind,
      nameOf?.(node) ?? textOf(name),
      headOf(node, name ?? node.get('parameters'), initializer ?? body),
      flags,
    );
    walker.body(declaration, () => {
      readHead(walker, declaration, node);
      readInitializer(walker, initializer);
      const expected = returnedBy(declaration, node);
      walker.returning(expected, () => walker.visit(body, expected));
    });
    extendWith(walker, declaration, node);
    declareCommand(walker, declaration, node);
    return undefined;
  };
}

const property: Handler = (walker, node) => {
  const name = node.get('name');
  const accessors = node.get('accessors');
  const value = node.get('value');
  const place = headOf(node, name ?? node.get('parameters'), accessors ?? value);
  const isExplicit = node.ofType('explicit_interface_specifier') !== undefined;
  const flags = flagsOf(walker, node) | (isExplicit ? Flag.hidden : 0);
  const declaration = name
    ? walker.declare('field', textOf(name), place, flags | Flag.accessor)
    : walker.declare('method', 'this[]', place, flags);
  walker.body(declaration, () => {
    readHead(walker, declaration, node);
    const { type = UNKNOWN } = declaration;
    walker.visit(value, type);
    for (const accessor of accessors?.children ?? []) {
      visitAttributes(walker, accessor);
      walker.block(() => {
        if (!accessor.ownText.includes('get')) walker.local('value', type);
        walker.returning(type, () => walker.visit(accessor.get('body'), type));
      });
    }
  });
  extendWith(walker, declaration, node);
  return undefined;
};

const field: Handler = (walker, node) => {
  const variables = node.ofType('variable_declaration');
  const stated = variables?.get('type');
  const kind = says(node, 'const') ? 'constant' : 'field';
  let type: Term | undefined;
  for (const { children } of allOfType(variables, 'variable_declarator')) {
    const [name, ...values] = children;
    const head = headOf(node, name);
    const signature = `${node.source.slice(head.headStart ?? node.start, stated?.end)} ${name?.text ?? ''}`;
    const flags = flagsOf(walker, node);
    const declaration = walker.declare(kind, textOf(name), { ...head, signature }, flags);
    walker.body(declaration, () => {
      if (!type) visitAttributes(walker, node);
      declaration.type = type ??= typeIn(walker, stated);
      walker.visitAll(values, type);
    });
    declareObservable(walker, declaration, node);
  }
  return undefined;
};

export const MEMBERS: Handlers = {
  method_declaration: callable('method'),
  local_function_statement: callable('function'),
  constructor_declaration: callable('constructor', Flag.hidden),
  destructor_declaration: callable('method', Flag.hidden, (node) => `~${textOf(node.get('name'))}`),
  operator_declaration: callable('method', Flag.hidden, operatorName),
  conversion_operator_declaration: callable('method', Flag.hidden, operatorName),
  property_declaration: property,
  indexer_declaration: property,
  event_declaration: property,
  field_declaration: field,
  event_field_declaration: field,
};
