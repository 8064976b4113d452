// Calls and their blocks.
import { callOf, Flag, instance, NOTHING, UNKNOWN, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { argumentsOf, contextOf, literalOf, ownMember, selfIn, within } from './context';
import { anonymousClass, constant, isClassMaker, readMadeClass } from './declarations';
import { readMacro } from './macros';
import { readNamedBySymbols, readPredicateMatcher } from './named-by-symbols';
import { readConventions } from './rails';
import { readRequire } from './requires';
import { readSpec } from './specs';
import { declareParameters, parameterNames } from './variables';

/** Their first argument is the name of a method. */
const REFLECTIVE =
  /^(?:(?:public_|__)?send(?:__)?|(?:instance_|public_)?method|try!?|respond_to\?|(?:to_enum|enum_for)|receive|have_received|stubs?|expects|inject|reduce)$/;
/** Their blocks have another `self`. */
const EVALUATING = /^(?:instance|class|module)_(?:eval|exec)$/;

function construct(walker: Walker, type: Term, at: number): Term {
  walker.member(instance(type), 'initialize', at, 'construct');
  return callOf(type, 'new');
}

export function callOnSelf(walker: Walker, name: string, at: number): Term {
  const { type, isStatic } = contextOf(walker);
  if (name === 'new' && type && isStatic) return construct(walker, selfIn(walker), at);
  readPredicateMatcher(walker, name, at);
  const isTopLevel = !type && ownMember(walker, name, false) !== undefined;
  const callee = isTopLevel
    ? walker.freeName(name, at, 'call')
    : walker.member(selfIn(walker), name, at, 'call');
  const call = callOf(callee);
  return name === 'raise' ? NOTHING : call;
}

function callSuper(walker: Walker, { start }: SyntaxNode): Term {
  const { type: declaration, method, isStatic } = contextOf(walker);
  if (!declaration || !method) return UNKNOWN;
  // What comes after a module depends on the class that it is mixed into.
  const isKnown = declaration.kind === 'class' && !isStatic;
  return callOf(
    walker.member(isKnown ? { op: 'super', declaration } : UNKNOWN, method.name, start, 'call'),
  );
}

/** `given` is its first parameter. */
export function readBlock(walker: Walker, node: SyntaxNode, given?: Term): undefined {
  const list = node.get('parameters');
  const changes = {
    locals: new Set(contextOf(walker).locals),
    blockLocals: new Set(parameterNames(list)),
  };
  const read = (): void => {
    declareParameters(walker, list, given);
    walker.visit(node.get('body'));
  };
  within(walker, changes, () => walker.block(() => walker.branch(read, true)));
}

/** A symbol can name a method, but nothing says whose. */
export function mayName(walker: Walker, node: SyntaxNode | undefined): void {
  const name = node?.type === 'string' ? undefined : literalOf(node);
  if (node && name !== undefined) walker.member(UNKNOWN, name, node.start, 'call');
  if (node?.type === 'pair') mayName(walker, node.get('value'));
  if (node?.type.endsWith('array')) for (const item of node.children) mayName(walker, item);
}

function callOn(
  walker: Walker,
  receiver: SyntaxNode,
  name: string,
  at: number,
): [result: Term, receiver: Term] {
  const isConstruction = name === 'new' && /^(?:constant|scope_resolution)$/.test(receiver.type);
  const of = isConstruction ? constant(walker, receiver, 'construct') : walker.visit(receiver);
  if (name === 'class') return [{ op: 'class', of }, of];
  const call = callOf(walker.member(of, name, at, 'call'));
  if (isConstruction) return [callOf(of, 'new'), of];
  return [name === 'new' ? construct(walker, of, at) : call, of];
}

const call: Handler = (walker, node) => {
  if (isClassMaker(node))
    return anonymousClass(walker, node, (type) => readMadeClass(walker, type, node));
  const receiver = node.get('receiver');
  const method = node.get('method');
  const name = method?.text ?? 'call';
  const at = method?.start ?? node.start;
  readNamedBySymbols(walker, node, name);
  if (readSpec(walker, node, name) || (!receiver && readMacro(walker, node, name)))
    return undefined;
  if (!receiver) readRequire(walker, node, name);
  const [result, of] = receiver
    ? callOn(walker, receiver, name, at)
    : [method?.type === 'super' ? callSuper(walker, method) : callOnSelf(walker, name, at)];
  readConventions(walker, node, name, of);
  const given = argumentsOf(node);
  const { type, method: around } = contextOf(walker);
  // Such as `before_action :sign_in`.
  const isMacro = !receiver && type && !around && !(type.flags & Flag.test) && name !== 'autoload';
  for (const one of isMacro ? given : REFLECTIVE.test(name) ? given.slice(0, 1) : [])
    mayName(walker, one);
  walker.visitAll(given);
  const block = node.get('block');
  if (block && receiver && receiver.type !== 'self' && EVALUATING.test(name))
    anonymousClass(walker, block, (made) => {
      made.supertypes.push(UNKNOWN);
      readBlock(walker, block);
    });
  else if (block) readBlock(walker, block, name === 'tap' || name === 'then' ? of : undefined);
  return result;
};

export const CALLS: Handlers = {
  call,
  super: callSuper,
  block: (walker, node) => readBlock(walker, node),
  do_block: (walker, node) => readBlock(walker, node),
  lambda: (walker, node) => readBlock(walker, node),
  block_argument(walker, node): undefined {
    mayName(walker, node.children[0]);
    walker.visitAll(node.children);
  },
};
