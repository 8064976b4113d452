import type { AssignmentExpression, CallExpression, Node, ObjectExpression } from 'oxc-parser';
import type { FoundExport } from './found';
import { isMember, isNamed, keyOf, literalOf, requiredBy } from './literals';

type KindOfName = (name: string) => string | undefined;

function isExports(node: Node): boolean {
  return isNamed(node, 'exports') || isMember(node, 'module', 'exports');
}

function kindOf(assigned: Node, kindOfName: KindOfName): string {
  let value = assigned;
  while (value.type === 'AssignmentExpression') value = value.right;
  if (value.type === 'Identifier') return kindOfName(value.name) ?? 'value';
  if (value.type === 'ClassExpression') return 'class';
  if (value.type.endsWith('FunctionExpression')) return 'function';
  return requiredBy(value.type === 'MemberExpression' ? value.object : value)
    ? 're-export'
    : 'value';
}

function everythingFrom(value: Node): FoundExport | undefined {
  const request = requiredBy(value);
  return (
    request && { name: '*', kind: 're-export', start: value.start, from: literalOf(request) ?? '' }
  );
}

function propertiesOf({ properties }: ObjectExpression, kindOfName: KindOfName): FoundExport[] {
  return properties.flatMap((property) => {
    if (property.type === 'SpreadElement') return everythingFrom(property.argument) ?? [];
    const name = keyOf(property.key, property.computed);
    const kind = property.kind === 'init' ? kindOf(property.value, kindOfName) : 'value';
    return name === null ? [] : { name, kind, start: property.key.start };
  });
}

function assignedBy({ left, right }: AssignmentExpression, kindOfName: KindOfName): FoundExport[] {
  if (isMember(left, 'module', 'exports')) {
    const value = right.type === 'AssignmentExpression' ? right.right : right;
    return value.type === 'ObjectExpression'
      ? propertiesOf(value, kindOfName)
      : [everythingFrom(value) ?? { name: 'default', kind: 'default', start: left.start }];
  }
  if (left.type !== 'MemberExpression' || !isExports(left.object)) return [];
  const name = keyOf(left.property, left.computed);
  const kind = name === 'default' ? name : kindOf(right, kindOfName);
  return name === null ? [] : [{ name, kind, start: left.property.start }];
}

function definedBy(call: CallExpression, kindOfName: KindOfName): FoundExport[] {
  const [object, second] = call.arguments;
  if (!object || !second || !isExports(object)) return [];
  if (isMember(call.callee, 'Object', 'assign') && second.type === 'ObjectExpression')
    return propertiesOf(second, kindOfName);
  const name = isMember(call.callee, 'Object', 'defineProperty') ? literalOf(second) : null;
  return name === null ? [] : [{ name, kind: 'value', start: second.start }];
}

/** What this one node adds to `module.exports`. */
export function commonJsExports(node: Node, kindOfName: KindOfName): FoundExport[] {
  const assigned = node.type === 'AssignmentExpression' ? assignedBy(node, kindOfName) : [];
  const found = node.type === 'CallExpression' ? definedBy(node, kindOfName) : assigned;
  return found.filter(({ name }) => name !== '__esModule');
}
