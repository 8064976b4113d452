// Whatever gives a variable, a constant or an attribute a value.
import { callOf, either, entryOf, Flag, instance, UNKNOWN } from '@codegenie/symbols/building';
import type { Term, Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { contextOf, declareMember, inType, ownMember, selfIn } from './context';
import { declareConstant, isClassMaker, readMadeClass } from './declarations';

export function setLocal(walker: Walker, name: string, value: Term): void {
  const { locals, blockLocals } = contextOf(walker);
  locals.add(name);
  walker.local(name, value, { isFunctionWide: !blockLocals.has(name) });
}

export function parameterNames(list: SyntaxNode | undefined): string[] {
  return (list?.children ?? []).flatMap((one) => {
    if (one.type === 'destructured_parameter') return parameterNames(one);
    return one.type === 'identifier' ? one.text : (one.get('name')?.text ?? []);
  });
}

/** `first` is what a block is known to be given. */
export function declareParameters(
  walker: Walker,
  list: SyntaxNode | undefined,
  first = UNKNOWN,
): void {
  parameterNames(list).forEach((name, at) => setLocal(walker, name, at === 0 ? first : UNKNOWN));
  for (const one of list?.children ?? []) walker.visit(one.get('value'));
}

function field(walker: Walker, { text, start }: SyntaxNode, use: Use): Term {
  return walker.member(selfIn(walker), text, start, use);
}

/** The first assignment in a file stands for the definition. */
function assignField(walker: Walker, node: SyntaxNode, value: Term): void {
  const { type, isStatic: isOnClass } = contextOf(walker);
  const isShared = node.type === 'class_variable';
  const isStatic = isOnClass && !isShared;
  const known = ownMember(walker, node.text, isStatic);
  if (known || !type) field(walker, node, 'write');
  if (!type) return;
  const kind = isShared ? 'variable' : 'field';
  walker.infer(
    known ??
      declareMember(walker, kind, node.text, placeOf(node, node), isStatic ? Flag.static : 0),
    value,
  );
}

/** With `isUpdate`, it is read first, as in `count += 1`. Gives what was read. */
export function assign(walker: Walker, target: SyntaxNode, value: Term, isUpdate = false): Term {
  const { type, text, children } = target;
  if (type === 'identifier') {
    const isKnown = isUpdate && contextOf(walker).locals.has(text);
    const all = isKnown ? either([walker.visit(target), value]) : value;
    setLocal(walker, text, all);
    return all;
  }
  if (type === 'instance_variable' || type === 'class_variable') {
    assignField(walker, target, value);
    return isUpdate ? field(walker, target, 'none') : value;
  }
  if (type === 'call' || type === 'element_reference') {
    const receiver = walker.visit(children[0]);
    const name = target.get('method');
    const at = name?.start ?? children[0]?.end ?? target.start;
    if (!name) walker.visitAll(children.slice(1));
    walker.member(receiver, `${name?.text ?? '[]'}=`, at, 'call');
    return isUpdate
      ? either([callOf(walker.member(receiver, name?.text ?? '[]', at, 'call')), value])
      : value;
  }
  if (type.includes('assignment'))
    children.forEach((one, at) =>
      assign(walker, one, type === 'rest_assignment' ? UNKNOWN : entryOf(value, at)),
    );
  else if (type === 'constant')
    declareConstant(walker, 'constant', target, placeOf(target, target)).type = value;
  return value;
}

function assignConstant(walker: Walker, node: SyntaxNode, left: SyntaxNode): undefined {
  const right = node.get('right');
  const place = { ...placeOf(node, left), headEnd: left.end };
  if (isClassMaker(right)) {
    const kind = right.text.startsWith('Module') ? 'mixin' : 'class';
    const type = declareConstant(walker, kind, left, place);
    inType(walker, type, () => readMadeClass(walker, type, right), { isBlock: true });
    return;
  }
  const declaration = declareConstant(walker, 'constant', left, place);
  declaration.type = walker.body(declaration, () => walker.visit(right));
}

const assignment: Handler = (walker, node) => {
  const left = node.get('left');
  if (!left) return undefined;
  if (left.type === 'constant' || left.type === 'scope_resolution')
    return assignConstant(walker, node, left);
  return assign(walker, left, walker.visit(node.get('right')), node.type !== 'assignment');
};

/** Each word in a pattern is a new local. */
function bindPattern(walker: Walker, node: SyntaxNode | undefined): void {
  if (node?.type === 'identifier') return setLocal(walker, node.text, UNKNOWN);
  if (!node || !/_pattern$|_parameter$/.test(node.type) || /reference/.test(node.type))
    return void walker.visit(node);
  if (node.type === 'keyword_pattern' && !node.get('value'))
    setLocal(walker, node.get('key')?.text ?? '', UNKNOWN);
  for (const child of node.children) bindPattern(walker, child);
}

const matching: Handler = (walker, node) => {
  let value = UNKNOWN;
  walker.branch(() => {
    for (const child of node.children)
      if (child.field === 'pattern') bindPattern(walker, child);
      else value = walker.visit(child);
  });
  return node.type === 'in_clause' ? value : undefined;
};

export const VARIABLES: Handlers = {
  assignment,
  operator_assignment: assignment,
  instance_variable: (walker, node) => field(walker, node, 'read'),
  class_variable: (walker, node) => field(walker, node, 'read'),
  right_assignment_list: (walker, node) => ({ op: 'tuple', terms: walker.visitAll(node.children) }),
  in_clause: matching,
  match_pattern: matching,
  test_pattern: matching,
  for(walker, node): undefined {
    const pattern = node.get('pattern');
    walker.visit(node.get('value'));
    if (pattern) assign(walker, pattern, UNKNOWN);
    walker.branch(() => walker.visit(node.get('body')), true);
  },
  rescue(walker, node): Term {
    const types = walker.visitAll(node.get('exceptions')?.children).map((type) => instance(type));
    const [variable] = node.get('variable')?.children ?? [];
    let value = UNKNOWN;
    walker.branch(() => {
      if (variable) assign(walker, variable, types.length > 0 ? either(types) : UNKNOWN);
      value = walker.visit(node.get('body'));
    });
    return value;
  },
};
