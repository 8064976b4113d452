// Laravel has some methods called by other names.
import { Flag, type Declaration } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';

const DISPATCHERS = ['dispatch', 'dispatchIf', 'dispatchUnless', 'dispatchSync'];
const DISPATCHABLE = /\buse\b[^;{]{0,300}\b(?:Dispatchable|Queueable)\b/;

/** A relation's type, the call that makes one, or a query that may narrow another. */
const RELATION =
  /(?::\s*[\w\\]{0,100}|\$this\s*->)(?:[hH]as|[mM]orph(?:ed)?|[bB]elongs)(?:One|Many|To|ByMany)|\breturn \$this->\w+\(\)\s*->/;

/** No code can spell this name, so the string in `with('posts')` leads only to a relation. */
export function asRelation(name: string): string {
  return `relation ${name}`;
}

function snakeCase(name: string): string {
  return name.replace(/(?<=.)\p{Lu}/gu, '_$&').toLowerCase();
}

/** A query's scope, a model's accessor or relation, and the constructor of a job or an event. */
export function declareOtherNames(walker: Walker, method: Declaration, node: SyntaxNode): void {
  const [, scope] = /^scope(\p{Lu}\w*)$/u.exec(method.name) ?? [];
  if (scope !== undefined)
    walker.generateFor(method, 'method', scope.charAt(0).toLowerCase() + scope.slice(1));
  const isAccessor = /(?:^|\\)Attribute$/.test(node.get('return_type')?.text ?? '');
  const attribute = isAccessor
    ? method.name
    : /^[gs]et(\p{Lu}\w*)Attribute$/u.exec(method.name)?.[1];
  if (attribute !== undefined) walker.generateFor(method, 'field', snakeCase(attribute));
  if (node.get('parameters')?.children.length === 0 && RELATION.test(node.text))
    walker.generateFor(method, 'field', asRelation(method.name));
  if (method.kind === 'constructor' && DISPATCHABLE.test(node.source))
    for (const name of DISPATCHERS) walker.generateFor(method, 'method', name, Flag.static);
}
