// Classes and functions, with what their decorators make of them.
import {
  either,
  Flag,
  has,
  itemOf,
  NOTHING,
  parameterOf,
  UNKNOWN,
} from '@codegenie/symbols/building';
import type { Declaration, Place, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handlers, type Walker } from '../../syntax/walker';
import { annotation } from './annotations';
import { noteProperties } from './assignments';
import { access } from './expressions';
import { parametrized, readBody, readParameters } from './parameters';

const DECORATORS: readonly (readonly [RegExp, number])[] = [
  [/(?:property|\.setter|\.deleter|\.getter)$/, Flag.accessor],
  [/^(?:static|class)method$/, Flag.static],
  [/(?:^|\.)overload$/, Flag.abstract],
  [/(?:^|\.)override$/, Flag.override],
  [/(?:^|\.)fixture$/, Flag.fixture],
];
/** These add nothing to a class, apart from its type parameters. */
const MARKER = /^(?:\w+\.)?(?:Generic|Protocol|ABC|object)(?:\[|$)/;

export function flagsOf(name: string): number {
  return /^_(?!_.*__$)/.test(name) ? Flag.shared : Flag.shared | Flag.exported;
}

function headOf(node: SyntaxNode, whole: SyntaxNode): Place {
  const body = node.get('body');
  const docstring = body?.children[0]?.children[0];
  const lastOfHead = node.children.findLast((child) => child !== body);
  return {
    ...placeOf(whole, node.get('name')),
    headStart: node.start,
    headEnd: lastOfHead?.end,
    comment:
      docstring?.type === 'string' ? docstring.text.replace(/(?<=\w\.?)["']$/, '') : whole.comment,
  };
}

function declareTypeParameters(walker: Walker, owner: Declaration, node: SyntaxNode): void {
  for (const {
    children: [parameter],
  } of node.get('type_parameters')?.children ?? []) {
    if (!parameter) continue;
    const [name = parameter, bound] = parameter.children;
    const declaration = walker.declare('type_parameter', name.text, placeOf(name, name));
    if (bound) declaration.supertypes = [annotation(walker, bound)];
    owner.typeParameters.push({ op: 'declared', declaration });
  }
}

function declareClass(walker: Walker, node: SyntaxNode, whole: SyntaxNode): undefined {
  const name = node.get('name')?.text ?? '';
  const bases = node.get('superclasses')?.children ?? [];
  const isProtocol = bases.some(({ text }) => /^(?:\w+\.)?Protocol\b/.test(text));
  const declaration = walker.declare(
    isProtocol ? 'interface' : 'class',
    name,
    headOf(node, whole),
    flagsOf(name),
  );
  walker.body(declaration, () => {
    declareTypeParameters(walker, declaration, node);
    for (const base of bases) {
      if (MARKER.test(base.text))
        declaration.typeParameters.push(
          ...base.all('subscript').map((one) => access(walker, one, 'type')),
        );
      else if (base.type === 'keyword_argument') walker.visit(base.get('value'));
      else declaration.supertypes.push(annotation(walker, base, 'extend'));
    }
    noteProperties(declaration, node.get('body'));
    walker.members(declaration, () => walker.visit(node.get('body')));
  });
}

function declareFunction(walker: Walker, node: SyntaxNode, whole: SyntaxNode): undefined {
  const decorators = whole.children.filter(({ type }) => type === 'decorator');
  const marks = decorators.map(({ children: [one] }) => (one?.get('function') ?? one)?.text ?? '');
  const isMarked = (pattern: RegExp): boolean => marks.some((mark) => pattern.test(mark));
  const name = node.get('name')?.text ?? '';
  const isMethod = walker.isAmongMembers && walker.owner.kind !== 'file';
  let flags = DECORATORS.reduce(
    (all, [pattern, flag]) => (isMarked(pattern) ? all | flag : all),
    flagsOf(name),
  );
  if (isMethod && !isMarked(/^staticmethod$/)) flags |= Flag.takesReceiver;
  const mayBeTest =
    walker.isAmongMembers &&
    (isMethod ? /Test|^Describe/.test(walker.owner.name) : /^test_/.test(name));
  if (mayBeTest && name.startsWith('test') && !(flags & Flag.fixture)) flags |= Flag.test;
  const kind = isMethod ? (name === '__init__' ? 'constructor' : 'method') : 'function';
  const { self } = walker;
  const declaration = walker.declare(kind, name, headOf(node, whole), flags);
  if (isMethod && has(declaration, Flag.accessor))
    walker.assignInherited(walker.owner, name, { op: 'declared', declaration });
  const filled = parametrized(decorators);
  walker.head(declaration, () => {
    readDecorators(walker, whole);
    declareTypeParameters(walker, declaration, node);
    const locals = readParameters(
      walker,
      declaration,
      node.get('parameters'),
      ({ text, start }, at) => {
        if (at === 0 && has(declaration, Flag.takesReceiver))
          return has(declaration, Flag.static) || name === '__new__'
            ? { op: 'class', of: self }
            : self;
        const isFilled = has(declaration, Flag.test | Flag.fixture) && !filled.includes(text);
        return isFilled ? walker.injected(text, start) : undefined;
      },
    );
    const stated = node.get('return_type') && annotation(walker, node.get('return_type'));
    const { returned, yielded } = readBody(walker, declaration, locals, () =>
      walker.returning(stated, () => walker.visit(node.get('body'))),
    );
    const result =
      stated ??
      (yielded.length > 0 ? walker.builtin('_Iterator', [either(yielded)]) : either(returned));
    if (isMarked(/contextmanager$/))
      declaration.type = walker.builtin('_Context', [itemOf(result)]);
    else if (has(declaration, Flag.fixture) && yielded.length > 0)
      declaration.type = itemOf(result);
    // What only raises, or passes, is there to be overridden.
    else
      declaration.type =
        result === NOTHING && !stated && !isMarked(/\.(?:setter|deleter)$/) ? UNKNOWN : result;
  });
}

/** Applying a decorator calls it. */
function readDecorators(walker: Walker, whole: SyntaxNode): void {
  for (const {
    type,
    children: [one],
  } of whole.children)
    if (type === 'decorator' && !/\.(?:setter|deleter)$/.test(one?.text ?? ''))
      access(walker, one, 'call');
}

export const DEFINITIONS: Handlers = {
  class_definition: (walker, node) => declareClass(walker, node, node),
  function_definition: (walker, node) => declareFunction(walker, node, node),
  decorated_definition(walker, node): undefined {
    const definition = node.get('definition');
    if (definition?.type === 'function_definition') declareFunction(walker, definition, node);
    else if (definition) {
      readDecorators(walker, node);
      declareClass(walker, definition, node);
    }
  },
  lambda(walker, node, expected): Term {
    const declaration = walker.declare('function', '', placeOf(node, undefined));
    walker.head(declaration, () => {
      const locals = readParameters(walker, declaration, node.get('parameters'), (_, at) =>
        parameterOf(expected, at),
      );
      declaration.type = readBody(walker, declaration, locals, () =>
        walker.visit(node.get('body')),
      );
    });
    return { op: 'declared', declaration };
  },
};
