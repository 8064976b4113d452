// All of a file that can bear on what a name means in another one: its declarations, and the terms
// that they lead to. It has no lines, and leaves out the bodies whose results nothing is inferred from.
import type { JsonValue } from '@codegenie/probe-contract';
import { Flag, has, isAlias, isType, type Declaration } from '../model/declaration';
import type { Term } from '../model/term';
import type { Unit } from '../resolving/unit';
import { FIELDS } from '../stored/layout';

type Node = Declaration | Term;

/** A local type can be found as a descendant, and a local import decides what is in reach. */
function isRoot(declaration: Declaration): boolean {
  return !has(declaration, Flag.local) || isType(declaration) || isAlias(declaration);
}

function fieldsOf(node: Node): unknown[] {
  if ('op' in node) {
    const values = node as unknown as Record<string, unknown>;
    const fields = FIELDS[node.op].filter(({ name }) => name !== 'line');
    return [node.op, ...fields.map(({ name }) => values[name])];
  }
  const { kind, name, flags, parent, type, supertypes, typeParameters } = node;
  const parameters = node.parameters.map((one) => [one.name, one.type, one.arity]);
  return [kind, name, flags, parent, type, parameters, supertypes, typeParameters];
}

export function surfaceOf(unit: Unit): JsonValue {
  const roots = [
    ...unit.declarations.filter(isRoot),
    ...unit.sites().filter(({ use }) => use === 'extend'),
  ];
  const numbers = new Map<Node, number>();

  function numbered(value: unknown): JsonValue {
    if (Array.isArray(value)) return value.map(numbered);
    if (typeof value !== 'object') return (value ?? null) as JsonValue;
    const node = value as Node;
    return numbers.get(node) ?? numbers.set(node, numbers.size).size - 1;
  }

  const rows = [numbered(roots)];
  // The map grows while it is walked.
  for (const node of numbers.keys()) rows.push(numbered(fieldsOf(node)));
  return [unit.file, unit.language, unit.role, unit.links().map(Object.values), rows];
}
