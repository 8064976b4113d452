// The assignments that run whenever their file is loaded. What any other declares may be absent.
import { Flag } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { isWholeExport } from './modules';
import { nameOf, type Walker } from './walker';

function assignmentsIn(node: Node | null): Node[] {
  switch (node?.type) {
    case 'ExpressionStatement':
      return assignmentsIn(node.expression);
    case 'SequenceExpression':
      return node.expressions.flatMap(assignmentsIn);
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ init }) => assignmentsIn(init));
    case 'AssignmentExpression':
      return node.operator === '=' ? [node, ...assignmentsIn(node.right)] : [];
    default:
      return [];
  }
}

/** CommonJS lets a file return early. */
function mayReturn(node: Node | null): boolean {
  if (node?.type === 'IfStatement') return mayReturn(node.consequent) || mayReturn(node.alternate);
  if (node?.type === 'BlockStatement') return node.body.some(mayReturn);
  return node?.type === 'ReturnStatement';
}

export function sureAssignmentsIn(statements: readonly Node[]): ReadonlySet<Node> {
  const end = statements.findIndex(mayReturn);
  return new Set(statements.slice(0, end < 0 ? undefined : end).flatMap(assignmentsIn));
}

/** `delete exports.stop` can undo an assignment that has run. */
export function noteDeleted(walker: Walker, target: Node): void {
  if (target.type !== 'MemberExpression') return;
  const { object, property, computed } = target;
  const owner = isWholeExport(object) ? walker.file : walker.peek(nameOf(object) ?? '');
  const name = nameOf(property, computed);
  if (typeof owner !== 'object' || name === undefined) return;
  for (const one of walker.declarations)
    if (one.parent === owner && one.name === name) one.flags |= Flag.uncertain;
}
