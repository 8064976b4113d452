// An assignment makes a local, a module's variable, or a field, by where it stands.
import { Flag, has, itemOf, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Place, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { annotation, isTypeForm } from './annotations';
import { flagsOf } from './definitions';
import { access } from './expressions';
import { notePlugins } from './plugins';
import { noteStarList } from './star-list';

const LISTS = new Set([
  'pattern_list',
  'tuple_pattern',
  'list_pattern',
  'tuple',
  'list',
  'expression_list',
]);

const variables = new WeakMap<Declaration, Map<string, Declaration>>();
const outerNames = new WeakMap<Declaration, Set<string>>();

const properties = new WeakMap<Declaration, Set<string>>();

/** Assigning to one of a class's properties calls its setter, and declares no field. */
export function noteProperties(type: Declaration, body: SyntaxNode | undefined): void {
  const names = (body?.children ?? []).flatMap(
    ({ children: [decorator] }) =>
      /^@(\w+)\.setter$/.exec(decorator?.text.slice(0, 200) ?? '')?.[1] ?? [],
  );
  properties.set(type, new Set(names));
}

function placeFor(name: SyntaxNode, statement: SyntaxNode): Place {
  const type = statement.get('type');
  return {
    ...placeOf(statement, name),
    signature: type ? `${name.text}: ${type.text}` : name.text,
  };
}

/** It is declared where it is first assigned. Later assignments add to its type, unless one states it. */
function assignMember(
  walker: Walker,
  owner: Declaration,
  name: SyntaxNode,
  statement: SyntaxNode,
  value: Term,
): boolean {
  const known = variables.get(owner) ?? new Map<string, Declaration>();
  variables.set(owner, known);
  const before = known.get(name.text);
  const isConstant = /^[A-Z][A-Z\d_]+$/.test(name.text);
  const kind = isConstant ? 'constant' : owner.kind === 'file' ? 'variable' : 'field';
  const parts = [kind, name.text, placeFor(name, statement), flagsOf(name.text)] as const;
  const declaration =
    before ??
    (owner === walker.owner ? walker.declare(...parts) : walker.declareIn(owner, ...parts));
  known.set(name.text, declaration);
  const isLate = owner !== walker.owner && walker.owner.kind !== 'constructor';
  if (!before) declaration.flags |= Flag.inferred | (isLate ? Flag.late : 0);
  // `size: int` binds nothing.
  if (!before && statement.get('type') && !statement.get('right'))
    declaration.flags |= Flag.uncertain;
  if (statement.get('type')) {
    declaration.type = value;
    declaration.flags &= ~Flag.inferred;
  } else walker.infer(declaration, value);
  walker.assignInherited(owner, name.text, value);
  return before === undefined;
}

function receiverTypeOf(walker: Walker, target: SyntaxNode): Declaration | undefined {
  const method = walker.owner;
  const isReceiver =
    has(method, Flag.takesReceiver) && target.get('object')?.text === method.parameters[0]?.name;
  return isReceiver ? method.parent : undefined;
}

/** As `self.load = cache(self.load)` does. */
function wraps(statement: SyntaxNode, target: SyntaxNode): boolean {
  const [first] = statement.get('right')?.get('arguments')?.children ?? [];
  return first?.type === 'attribute' && first.text === target.text;
}

export function assignTo(
  walker: Walker,
  target: SyntaxNode | undefined,
  value: Term,
  statement: SyntaxNode,
): void {
  if (!target) return;
  const attribute = target.get('attribute');
  const type = attribute && receiverTypeOf(walker, target);
  if (LISTS.has(target.type))
    target.children.forEach((one, at) => assignTo(walker, one, itemOf(value, at), statement));
  else if (target.type === 'as_pattern_target' || target.type === 'parenthesized_expression')
    assignTo(walker, target.children[0], value, statement);
  else if (target.type === 'list_splat_pattern')
    assignTo(walker, target.children[0], UNKNOWN, statement);
  else if (target.type !== 'identifier') {
    const holder = target.type === 'subscript' ? target.get('value') : undefined;
    if (holder?.type === 'identifier') walker.addItem(holder.text, value);
    const isThere = type && (properties.get(type)?.has(attribute.text) || wraps(statement, target));
    const isNew = type && !isThere && assignMember(walker, type, attribute, statement, value);
    const written = isNew ? undefined : access(walker, target, 'write');
    if (!type && written?.op === 'member') walker.assignMember(written.of, written.name, value);
  } else if (walker.isAmongMembers) {
    noteStarList(walker, target, statement);
    notePlugins(walker, target, statement);
    if (!assignMember(walker, walker.owner, target, statement, value))
      access(walker, target, 'write');
  } else if (outerNames.get(walker.owner)?.has(target.text)) {
    walker.assign(target.text, value);
    access(walker, target, 'write');
  } else walker.local(target.text, value, { isTyped: statement.get('type') !== undefined });
}

function declareTypeVariable(walker: Walker, name: SyntaxNode, call: SyntaxNode): undefined {
  const declaration = walker.declare('type_parameter', name.text, placeOf(name, name), Flag.shared);
  for (const argument of call.get('arguments')?.children.slice(1) ?? []) {
    const type = annotation(walker, argument.get('name') ? argument.get('value') : argument);
    if (argument.get('name')?.text === 'bound') declaration.supertypes = [type];
  }
}

function declareAlias(
  walker: Walker,
  statement: SyntaxNode,
  name: SyntaxNode,
  type: SyntaxNode | undefined,
): undefined {
  const declaration = walker.declare(
    'type',
    name.text,
    placeOf(statement, name),
    flagsOf(name.text) | Flag.alias,
  );
  declaration.type = walker.body(declaration, () => annotation(walker, type));
}

const assignment: Handler = (walker, node) => {
  const left = node.get('left');
  const right = node.get('right');
  if (walker.isAmongMembers && left?.type === 'identifier' && right) {
    const isAlias =
      node.get('type')?.text.endsWith('TypeAlias') ??
      (walker.owner.kind === 'file' && isTypeForm(right));
    if (isAlias) return declareAlias(walker, node, left, right);
    if (right.get('function')?.text.endsWith('TypeVar'))
      return declareTypeVariable(walker, left, right);
  }
  const stated = node.get('type') && annotation(walker, node.get('type'));
  const value = walker.visit(right, stated);
  const isVague = stated === UNKNOWN && /(?:Final|ClassVar)$/.test(node.get('type')?.text ?? '');
  assignTo(walker, left, isVague ? value : (stated ?? value), node);
  return value;
};

const declareOuter: Handler = (walker, node) => {
  const names = outerNames.get(walker.owner) ?? new Set<string>();
  outerNames.set(walker.owner, names);
  for (const { text } of node.children) names.add(text);
  return undefined;
};

function namesIn(target: SyntaxNode): string[] {
  if (target.type === 'identifier') return [target.text];
  const isGroup = LISTS.has(target.type) || target.type === 'parenthesized_expression';
  return isGroup ? target.children.flatMap(namesIn) : [];
}

/** A module may no longer have what it deletes. A name that it does not declare came with a `*`. */
const deletion: Handler = (walker, node): undefined => {
  walker.visitAll(node.children);
  for (const name of node.children.flatMap(namesIn)) {
    if (walker.owner !== walker.file && !outerNames.get(walker.owner)?.has(name)) continue;
    const members = walker.membersOfFile();
    const meant = members.some((one) => one.name === name) ? name : '*';
    for (const one of members) if (one.name === meant) one.flags |= Flag.uncertain;
  }
};

export const ASSIGNMENTS: Handlers = {
  delete_statement: deletion,
  assignment,
  global_statement: declareOuter,
  nonlocal_statement: declareOuter,
  augmented_assignment(walker, node): undefined {
    walker.visit(node.get('right'));
    access(walker, node.get('left'), 'write');
  },
  named_expression(walker, node): Term {
    const value = walker.visit(node.get('value'));
    assignTo(walker, node.get('name'), value, node);
    return value;
  },
  type_alias_statement(walker, node): undefined {
    const left = node.get('left')?.children[0];
    if (left) declareAlias(walker, node, left.children[0] ?? left, node.get('right'));
  },
};
