import { callOf, either, Flag, instance, type Declaration } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { argumentsOf, contextOf, declareMember, inType, literalOf } from './context';
import { methodFlags, selfIn, within } from './context';
import { anonymousClass } from './declarations';
import { declareEnqueuers } from './rails';
import { declareParameters } from './variables';

/** `self` stands for the current type, and so does its name. */
function isOwnType(walker: Walker, object: SyntaxNode | undefined): boolean {
  const { type, isStatic } = contextOf(walker);
  return object?.type === 'self' ? isStatic : object?.text === type?.name;
}

/** Reads what is defined on an object, as by `def object.name` or `class << object`. */
function onSingleton(
  walker: Walker,
  node: SyntaxNode,
  object: SyntaxNode | undefined,
  read: () => void,
): void {
  const changes = { definesStatic: true, visibility: { isPublic: true } };
  if (isOwnType(walker, object)) return within(walker, changes, read);
  const value = walker.visit(object);
  const name = object?.get('name') ?? object;
  if (name?.type === 'constant') {
    const extension = walker.declareIn(walker.file, 'extension', name.text, placeOf(node, name));
    extension.type = instance(value);
    inType(walker, extension, () => within(walker, changes, read));
  } else
    anonymousClass(walker, node, (type) => {
      type.supertypes.push(value);
      read();
    });
}

/** Reads a `def`, or the block that stands for one. */
export function readMethod(walker: Walker, method: Declaration, node: SyntaxNode): void {
  const isBlock = node.type.endsWith('block');
  const locals = new Set(isBlock ? contextOf(walker).locals : []);
  const isStatic = (method.flags & Flag.static) !== 0;
  within(walker, { method, isStatic, locals, blockLocals: new Set() }, () =>
    walker.body(method, () => {
      declareParameters(walker, node.get('parameters'));
      const { returned } = walker.returning(undefined, () => {
        const last = walker.visit(node.get('body'));
        walker.function.returned.push(last);
      });
      method.type = either(returned);
    }),
  );
}

const method: Handler = (walker, node) => {
  const { type, definesStatic } = contextOf(walker);
  const name = node.get('name');
  const text = name?.text ?? '';
  const kind =
    text === 'initialize' && type && !definesStatic ? 'constructor' : type ? 'method' : 'function';
  const isTest = text.startsWith('test_') && /Test|Spec|^TC_/.test(type?.name ?? '');
  const place = { ...placeOf(node, name), headEnd: (node.get('parameters') ?? name)?.end };
  const flags = methodFlags(walker) | (isTest ? Flag.test : 0);
  const declaration = declareMember(walker, kind, text, place, flags);
  declareEnqueuers(walker, declaration);
  readMethod(walker, declaration, node);
  return undefined;
};

export function declareAlias(
  walker: Walker,
  node: SyntaxNode,
  [name, original]: readonly SyntaxNode[],
): undefined {
  const wordOf = (one: SyntaxNode): string | undefined =>
    literalOf(one) ?? (node.type === 'alias' ? one.text : undefined);
  const word = name && wordOf(name);
  const source = original && wordOf(original);
  if (!word || !source) return void walker.visitAll(argumentsOf(node));
  const alias = declareMember(walker, 'method', word, placeOf(node, name), methodFlags(walker));
  const self = selfIn(walker, contextOf(walker).definesStatic);
  alias.type = walker.body(alias, () =>
    callOf(walker.member(self, source, original.start, 'call')),
  );
}

export const METHODS: Handlers = {
  method,
  singleton_method(walker, node): undefined {
    onSingleton(walker, node, node.get('object'), () => method(walker, node));
  },
  singleton_class(walker, node): undefined {
    onSingleton(walker, node, node.get('value'), () => walker.visit(node.get('body')));
  },
  alias: (walker, node) => declareAlias(walker, node, node.children),
};
