// An assignment can declare: an export, a field of `this`, or a method of an object or a prototype.
import { Flag, type Declaration, type Term } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { fieldsOf, giveToField } from './classes';
import { access } from './expressions';
import { bindPattern, isFunction } from './functions';
import { exportValue, exportWhole, isWholeExport } from './modules';
import { bodyOf, readValue } from './variables';
import { bare, nameOf, type Handlers, type NodeOf, type Walker } from './walker';

type Assignment = NodeOf<'AssignmentExpression'>;

/** The declaration of this file that a member is assigned to, and whether that goes through its prototype. */
function ownerOf(
  walker: Walker,
  object: Node,
): { owner: Declaration; isStatic: boolean } | undefined {
  const isPrototype =
    object.type === 'MemberExpression' && nameOf(object.property, object.computed) === 'prototype';
  // As in Mongoose's `schema.methods.check = function () {}`.
  const isTable =
    object.type === 'MemberExpression' &&
    /^(?:methods|statics)$/.test(nameOf(object.property) ?? '');
  const name = nameOf(isPrototype || isTable ? object.object : object);
  const owner = name === undefined ? undefined : walker.peek(name);
  if (typeof owner !== 'object' || owner.kind === 'import') return undefined;
  return { owner, isStatic: !isPrototype && (owner.kind === 'class' || owner.kind === 'function') };
}

function declareMember(
  walker: Walker,
  node: Assignment,
  key: Node,
  owner: Declaration,
  isStatic: boolean,
): Declaration {
  const value = bare(node.right);
  const flags = (owner.flags & Flag.exported) | (isStatic ? Flag.static : 0);
  const place = walker.placeOf(node, key, bodyOf(value));
  const member = walker.declareIn(
    owner,
    isFunction(value) ? 'method' : 'field',
    nameOf(key) ?? '',
    place,
    flags,
  );
  if (!walker.sureAssignments.has(node)) member.flags |= Flag.uncertain;
  fieldsOf(owner, isStatic).set(member.name, isFunction(value) ? undefined : member);
  if (isFunction(value))
    readValue(walker, member, node.right, undefined, { op: 'self', declaration: owner });
  else {
    if (walker.owner.kind !== 'constructor') member.flags |= Flag.late;
    const read = (): Term => walker.visit(node.right);
    // The field holds this use, as it would in `{ Header: Top }`.
    const isHeld = isStatic && node.right.type === 'Identifier';
    giveToField(walker, member, isHeld ? walker.body(member, read) : read());
  }
  return member;
}

/** As `this.save = this.save.bind(this)` does, for a method that may be inherited. */
function binds({ text }: Walker, { left, right }: Assignment): boolean {
  return text.startsWith(`${text.slice(left.start, left.end)}.bind(`, right.start);
}

/** Marks the exports that `read` declares, if the assignment may not run. */
function exporting(walker: Walker, node: Assignment, read: () => Term): Term {
  const count = walker.declarations.length;
  const value = read();
  if (walker.sureAssignments.has(node)) return value;
  for (const one of walker.declarations.slice(count))
    if (one.kind === 'export' && one.parent === walker.file) one.flags |= Flag.uncertain;
  return value;
}

/** What the assignment gives a member to, if that is a function, or is named as in `Card.Header = Header`. */
function homeOf(
  walker: Walker,
  { right }: Assignment,
  { object }: NodeOf<'MemberExpression'>,
): ReturnType<typeof ownerOf> {
  if (isFunction(bare(right)) || right.type === 'AssignmentExpression')
    return ownerOf(walker, object);
  const given = right.type === 'Identifier' ? walker.peek(right.name) : undefined;
  const home = typeof given === 'object' ? ownerOf(walker, object) : undefined;
  return home?.owner.kind === 'function' && home.isStatic ? home : undefined;
}

function assignMember(
  walker: Walker,
  node: Assignment,
  target: NodeOf<'MemberExpression'>,
): Term | undefined {
  const name = nameOf(target.property, target.computed);
  if (name === undefined) return undefined;
  if (isWholeExport(target.object) && !walker.isTyped)
    return exporting(walker, node, () =>
      exportValue(walker, name, target.property, node.right, node),
    );
  const self = target.object.type === 'ThisExpression' ? walker.frame.this : undefined;
  if (self?.op === 'self' && !walker.isTyped && !binds(walker, node)) {
    const known = fieldsOf(self.declaration);
    const field = known.get(name);
    if (!known.has(name))
      return {
        op: 'declared',
        declaration: declareMember(walker, node, target.property, self.declaration, false),
      };
    const value = field && walker.visit(node.right, access(walker, target, 'write'));
    if (field && value) giveToField(walker, field, value);
    return value;
  }
  const home = homeOf(walker, node, target);
  // In a function it replaces a method, as a test's stub does, and is no definition.
  if (!home || home.owner.parent !== walker.owner || fieldsOf(home.owner, home.isStatic).has(name))
    return undefined;
  walker.visit(target.object);
  return {
    op: 'declared',
    declaration: declareMember(walker, node, target.property, home.owner, home.isStatic),
  };
}

/** The first `this[kQueue] = …` declares that field, which is no definition. */
function assignBySymbol(walker: Walker, node: Assignment, target: Term, value: Term): void {
  const [member] = target.op === 'first' ? target.terms : [];
  if (member?.op !== 'member' || !member.name.startsWith('[')) return;
  const { of, name } = member;
  if (of.op !== 'self') return walker.assignMember(of, name, value);
  const known = fieldsOf(of.declaration);
  if (!known.has(name)) {
    const flags = Flag.implicit | (walker.owner.kind === 'constructor' ? 0 : Flag.late);
    known.set(
      name,
      walker.declareIn(of.declaration, 'field', name, walker.placeOf(node, null), flags),
    );
  }
  const field = known.get(name);
  if (field) giveToField(walker, field, value);
}

function assignment(walker: Walker, node: Assignment): Term {
  const { left, right } = node;
  if (isWholeExport(left) && !walker.peek('exports'))
    return exporting(walker, node, () => exportWhole(walker, node));
  const declared = left.type === 'MemberExpression' ? assignMember(walker, node, left) : undefined;
  if (declared) return declared;
  if (left.type === 'ObjectPattern' || left.type === 'ArrayPattern') {
    const value = walker.visit(right);
    bindPattern(walker, left, value, (name, bound) => {
      access(walker, name, 'write');
      walker.assign(name.name, bound);
    });
    return value;
  }
  const target = access(walker, left, 'write');
  const value = walker.visit(right, walker.isTyped ? target : undefined);
  if (!/^(?:\?\?|\|\||&&)?=$/.test(node.operator)) return value;
  if (left.type === 'Identifier') walker.assign(left.name, value);
  if (walker.isTyped) return value;
  if (target.op !== 'member') assignBySymbol(walker, node, target, value);
  else if (!isFunction(bare(right))) walker.assignMember(target.of, target.name, value);
  return value;
}

export const ASSIGNMENTS: Handlers = {
  AssignmentExpression: assignment,
  UpdateExpression: (walker, { argument }) => access(walker, argument, 'write'),
};
