// Laravel has some methods called by other names.
import { Flag, type Declaration } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';

const DISPATCHERS = ['dispatch', 'dispatchIf', 'dispatchUnless', 'dispatchSync'];
const DISPATCHABLE = /\buse\b[^;{]{0,300}\b(?:Dispatchable|Queueable)\b/;

function snakeCase(name: string): string {
  return name.replace(/(?<=.)\p{Lu}/gu, '_$&').toLowerCase();
}

/** A query's scope, a model's accessor, and the constructor of a job or an event. */
export function declareOtherNames(walker: Walker, method: Declaration, node: SyntaxNode): void {
  const [, scope] = /^scope(\p{Lu}\w*)$/u.exec(method.name) ?? [];
  if (scope !== undefined)
    walker.generateFor(method, 'method', scope.charAt(0).toLowerCase() + scope.slice(1));
  const isAccessor = /(?:^|\\)Attribute$/.test(node.get('return_type')?.text ?? '');
  const attribute = isAccessor
    ? method.name
    : /^[gs]et(\p{Lu}\w*)Attribute$/u.exec(method.name)?.[1];
  if (attribute !== undefined) walker.generateFor(method, 'field', snakeCase(attribute));
  if (method.kind === 'constructor' && DISPATCHABLE.test(node.source))
    for (const name of DISPATCHERS) walker.generateFor(method, 'method', name, Flag.static);
}
