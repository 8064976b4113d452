// Functions and methods, with or without their bodies, inside their class or outside it.
import { addArgument, callOf, either, Flag, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Kind, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Walker } from '../../syntax/walker';
import { noteReturned, readFieldConstruction } from './constructions';
import { isInClass, takeTemplate, textOf, visibilityOf } from './context';
import { readParameters, type Declarator } from './declarators';
import { lastNameOf, nameIn, qualifierOf, typeIn } from './types';

/** The library's fields for what these operators give. */
const OPERATOR_FIELDS = new Map([
  ['operator->', '__pointee__'],
  ['operator[]', '__entry__'],
]);

const TAKES_A_FIXTURE = /_[FP]$|^TYPED_TEST$|FIXTURE|_METHOD$/;

export function isStatic(node: SyntaxNode): boolean {
  return node.children.some(
    ({ type, text }) => type === 'storage_class_specifier' && text === 'static',
  );
}

/** Reads the declaration of `A::b` as a member of `A`. */
export function inOwner(walker: Walker, name: SyntaxNode, read: () => void): void {
  let inner = name;
  while (inner.get('name')?.type === 'qualified_identifier') inner = inner.get('name') ?? inner;
  const scope = inner.type === 'qualified_identifier' ? inner.get('scope') : undefined;
  if (!scope) return read();
  const type = qualifierOf(walker, name);
  const extension = walker.declare(
    'extension',
    textOf(walker, lastNameOf(scope)),
    placeOf(name, scope),
  );
  extension.type = type;
  walker.members(extension, read);
}

function readInitializers(walker: Walker, node: SyntaxNode): void {
  for (const { children } of node.ofType('field_initializer_list')?.children ?? []) {
    const [name, values] = children;
    if (!name) continue;
    // It names a field or a base class, and never the parameter of that name.
    const target =
      name.type === 'field_identifier'
        ? walker.freeName(name.text, name.start, 'write')
        : nameIn(walker, name, 'construct');
    readFieldConstruction(walker, name);
    const call = callOf(target, 'new');
    for (const value of walker.visitAll(values?.children)) addArgument(call, value);
  }
}

function readBody(walker: Walker, node: SyntaxNode): Term {
  readInitializers(walker, node);
  const body = node.get('body') ?? node.ofType('try_statement');
  const { returned } = walker.returning(undefined, () => {
    noteReturned(walker, node);
    walker.visit(body);
  });
  return body ? either(returned) : UNKNOWN;
}

function kindOf(walker: Walker, name: string): Kind {
  if (!isInClass(walker)) return 'function';
  return name === walker.owner.name ? 'constructor' : 'method';
}

export function declareFunction(
  walker: Walker,
  node: SyntaxNode,
  { name: path, function: own, rest }: Declarator,
): void {
  if (!path || !own) return;
  const declareTemplate = takeTemplate(walker);
  inOwner(walker, path, () => {
    const name = lastNameOf(path);
    const text =
      name.type === 'operator_cast'
        ? `operator ${name.get('type')?.text ?? ''}`
        : textOf(walker, name);
    const kind = kindOf(walker, text);
    const flags =
      visibilityOf(walker, isStatic(node)) |
      (node.type === 'function_definition' ? 0 : Flag.abstract) |
      (kind === 'constructor' ? Flag.hidden : 0) |
      (own.ofType('virtual_specifier') ? Flag.override : 0);
    const place = placeOf(node, name, node.ofType('field_initializer_list') ?? node.get('body'));
    const declaration = walker.declare(kind, text, place, flags);
    walker.body(declaration, () => {
      declareTemplate(declaration);
      const stated = typeIn(walker, node);
      declaration.parameters = readParameters(walker, own.get('parameters'));
      const trailing = own.ofType('trailing_return_type');
      const type = trailing ? walker.visit(trailing) : stated;
      walker.visitAll([
        ...rest,
        ...own.children.filter((one) => /noexcept|requires/.test(one.type)),
      ]);
      const returned = readBody(walker, node);
      declaration.type = type ?? returned;
    });
    const field = OPERATOR_FIELDS.get(text);
    if (field) walker.declare('field', field, place, Flag.implicit).type = declaration.type;
  });
}

/** `TEST(Suite, Name) { … }` and its like, which a macro turns into a function. */
export function declareByMacro(
  walker: Walker,
  node: SyntaxNode,
  macro: SyntaxNode,
  list: SyntaxNode | undefined,
): void {
  const words = list?.children.map(({ text }) => text) ?? [];
  // The parser sees no string there.
  const title = /"((?:[^"\\\n]|\\.){1,120})/.exec(textOf(walker, list))?.[1];
  const body = node.get('body');
  const isTest = /TEST|SCENARIO/.test(macro.text);
  const place = placeOf(node, macro, body);

  function declare(): void {
    const declaration = walker.declare(
      'function',
      (isTest ? title : undefined) ??
        (words.filter((word) => word !== '_').join('.') || macro.text),
      place,
      Flag.hidden | (isTest ? Flag.test : 0),
    );
    walker.body(declaration, () => {
      walker.freeName(macro.text, macro.start, 'call');
      walker.returning(undefined, () => walker.visit(body));
    });
  }

  const suite = list?.children[macro.text.startsWith('BOOST_') ? 1 : 0];
  if (!suite || !TAKES_A_FIXTURE.test(macro.text)) return declare();
  // Such a test is a method of a class that extends its fixture.
  const heir: Declaration = walker.declare('class', '', place);
  heir.supertypes = [
    { op: 'instance', of: walker.freeName(suite.text, suite.start, 'type'), arguments: [] },
  ];
  walker.members(heir, declare);
}

export function readLambda(walker: Walker, node: SyntaxNode): Term {
  const declaration = walker.declare('function', '', placeOf(node, undefined), Flag.local);
  walker.body(declaration, () => {
    for (const capture of node.get('captures')?.children ?? []) {
      const value = walker.visit(capture.get('right') ?? capture);
      if (capture.get('left')) walker.local(textOf(walker, capture.get('left')), value);
    }
    const declarator = node.get('declarator');
    declaration.parameters = readParameters(walker, declarator?.get('parameters'));
    const trailing = declarator?.ofType('trailing_return_type');
    const returned = readBody(walker, node);
    declaration.type = trailing ? walker.visit(trailing) : returned;
  });
  return { op: 'declared', declaration };
}
