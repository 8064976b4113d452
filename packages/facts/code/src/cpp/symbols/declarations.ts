// The declarations that can be of a variable, a field or a function.
import { addArgument, callOf, Flag, has, SPREAD, UNKNOWN } from '@codegenie/symbols/building';
import type { Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { noteLocal } from './constructions';
import { isInClass, stateOf, takeTemplate, textOf, visibilityOf } from './context';
import { notePointer, unwrap, type Declarator } from './declarators';
import { declareByMacro, declareFunction, inOwner, isStatic } from './functions';
import { isNamedType, lastNameOf, nameIn, typeIn } from './types';

/** `Foo foo(1)`, `Foo foo{1}` and `Foo foo` call a constructor. */
function readValue(
  walker: Walker,
  node: SyntaxNode,
  declarator: SyntaxNode,
  type: Term | undefined,
): Term {
  const stated = node.get('type');
  const given = declarator.get('value') ?? node.get('default_value') ?? node.get('value');
  const isPlain =
    (declarator.type === 'init_declarator' ? declarator.get('declarator') : declarator)?.type ===
    'identifier';
  const isList = !given || given.type === 'argument_list' || given.type === 'initializer_list';
  if (!isPlain || !isList || !stated || !isNamedType(stated) || given?.ofType('initializer_pair'))
    return walker.visit(given, type);
  const call = callOf(
    nameIn(walker, stated, given?.type === 'argument_list' ? 'construct' : 'type'),
    'new',
  );
  for (const value of walker.visitAll(given?.children)) addArgument(call, value);
  return call;
}

export function declareLocal(walker: Walker, name: SyntaxNode | undefined, value: Term): void {
  if (name?.type !== 'structured_binding_declarator') walker.local(textOf(walker, name), value);
  else for (const one of name.children) walker.local(one.text, UNKNOWN);
}

/** In a function, `Foo foo(a, b)` parses as a prototype and is nearly always a construction. */
function readConstruction(
  walker: Walker,
  node: SyntaxNode,
  { name, function: own }: Declarator,
  type: Term,
): void {
  const stated = node.get('type');
  const given = own?.get('parameters')?.children ?? [];
  if (
    given.length === 0 ||
    given.some((one) => one.get('declarator')?.type.match(/^(?:identifier|pointer_)/))
  )
    return void walker.name(textOf(walker, name), name?.start ?? 0, 'read');
  if (stated && isNamedType(stated))
    addArgument(callOf(nameIn(walker, stated, 'construct'), 'new'), UNKNOWN, SPREAD);
  for (const one of given) {
    const word = one.get('type');
    const isCall = one.get('declarator')?.type.includes('function');
    if (word && isNamedType(word)) nameIn(walker, word, isCall ? 'call' : 'read');
    walker.visit(one.get('declarator'));
  }
  declareLocal(walker, name, type);
}

/** Whether it only announces a variable that is defined elsewhere. */
function isExtern(walker: Walker, node: SyntaxNode, declarator: SyntaxNode): boolean {
  if (declarator.type === 'init_declarator') return false;
  return (
    node.children.some(
      ({ type, text }) => type === 'storage_class_specifier' && text === 'extern',
    ) ||
    (node.field === 'body' && walker.isAmongMembers)
  );
}

/** Being open, it does not hide the definition in another file. After a `static`, it means that one. */
function externFlags(walker: Walker, name: string): number {
  const earlier = walker.peek(name);
  const isOwn = typeof earlier === 'object' && !has(earlier, Flag.shared);
  return Flag.abstract | (isOwn ? 0 : visibilityOf(walker) | Flag.open);
}

function declareVariable(
  walker: Walker,
  node: SyntaxNode,
  declarator: SyntaxNode,
  type: Term | undefined,
): void {
  const { name: path } = unwrap(declarator);
  if (!path) return;
  const declareTemplate = takeTemplate(walker);
  inOwner(walker, path, () => {
    const name = lastNameOf(path);
    const own = declarator.type === 'init_declarator' ? declarator.get('declarator') : declarator;
    const stated = node.get('type');
    const head = node.source.slice(
      node.start,
      stated?.get('body')?.start ?? node.get('declarator')?.start,
    );
    const flags = isExtern(walker, node, declarator)
      ? externFlags(walker, textOf(walker, name))
      : visibilityOf(walker, isStatic(node));
    const isConstant = /\bconst(?:expr)?\b/.test(head) && own !== declarator;
    const place = { ...placeOf(node, name), signature: head + textOf(walker, own) };
    const variable = walker.declare(
      isInClass(walker) ? 'field' : isConstant ? 'constant' : 'variable',
      textOf(walker, name),
      place,
      flags,
    );
    walker.body(variable, () => {
      declareTemplate(variable);
      const value = readValue(walker, node, declarator, type);
      variable.type = type ?? value;
    });
  });
}

const declaration: Handler = (walker, node) => {
  const declarators = node.all('declarator');
  const parts = declarators.map(unwrap);
  const isAllFunctions =
    walker.isAmongMembers && parts.length > 0 && parts.every((one) => one.function);
  const stated = node.get('type');
  if (stated) stated.comment ??= node.comment;
  const type = isAllFunctions ? undefined : typeIn(walker, node);
  // The members of a nameless union are those of the struct around it.
  if (parts.length === 0 && type && isInClass(walker) && !stated?.get('name'))
    walker.owner.supertypes.push(type);
  declarators.forEach((declarator, at) => {
    const part = parts[at] ?? unwrap(declarator);
    if (part.function && !walker.isAmongMembers)
      return readConstruction(walker, node, part, type ?? UNKNOWN);
    if (part.function) return declareFunction(walker, node, part);
    walker.block(() => walker.visitAll(part.rest));
    if (walker.isAmongMembers) return declareVariable(walker, node, declarator, type);
    if (part.name && !walker.type && isExtern(walker, node, declarator))
      return void nameIn(walker, part.name, 'read');
    noteLocal(walker, node, part.name);
    const value = readValue(walker, node, declarator, type);
    // The library knows what `begin()` gives, and not what `std::vector<Cart>::iterator` stands for.
    const isIterator = type && stated?.text.endsWith('iterator');
    declareLocal(
      walker,
      part.name,
      isIterator ? { op: 'first', terms: [value, type] } : (type ?? value),
    );
    notePointer(walker, declarator);
  });
  return undefined;
};

const definition: Handler = (walker, node) => {
  const part = unwrap(node.get('declarator'));
  const { name, function: own } = part;
  const isMacro =
    !node.get('type') && name?.type === 'identifier' && name.text !== walker.owner.name;
  if (!own || !walker.isAmongMembers) {
    // A macro that stands for a loop, or one that the parser took for a type.
    for (const { 0: word, index } of node.source
      .slice(node.start, node.get('body')?.start)
      .matchAll(/\b[A-Za-z_]\w*/g))
      walker.name(
        word,
        node.start + index,
        node.source[node.start + index + word.length] === '(' ? 'call' : 'read',
      );
    walker.visit(node.get('body'));
  } else if (isMacro) declareByMacro(walker, node, name, own.get('parameters'));
  else declareFunction(walker, node, part);
  return undefined;
};

export const DECLARATIONS: Handlers = {
  declaration,
  field_declaration: declaration,
  function_definition: definition,
  template_declaration(walker, node): undefined {
    const state = stateOf(walker);
    state.template = node;
    for (const child of node.children.filter(({ field }) => field !== 'parameters')) {
      child.comment ??= node.comment;
      walker.visit(child);
    }
    state.template = undefined;
  },
  friend_declaration(walker, node): undefined {
    for (const child of node.children) {
      const { name, function: own } =
        child.type === 'declaration' ? unwrap(child.get('declarator')) : unwrap(undefined);
      if (name) nameIn(walker, name, 'read');
      const count = walker.declarations.length;
      walker.visit(name ? own?.get('parameters') : child);
      // A friend with a body is called from outside the class, with no receiver.
      const friend = child.type === 'function_definition' ? walker.declarations[count] : undefined;
      if (friend) friend.flags |= Flag.shared;
    }
  },
};
