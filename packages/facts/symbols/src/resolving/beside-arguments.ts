// C++ also looks for a function in the namespaces of its arguments' types, and among their friends.
import { Flag, has, isCallable, type Declaration } from '../model/declaration';
import type { Site } from '../model/term';
import { namespaceOf } from '../stored/pack';
import { evaluate } from './evaluate';
import { positionsOf } from './overloads';
import type { Unit } from './unit';

function isInside(scope: Declaration | undefined, namespace: string): boolean {
  return !!scope && (namespaceOf(scope) === namespace || isInside(scope.parent, namespace));
}

/** Where the usual lookup sees the target, that has already weighed it. */
export function isBesideArgument(unit: Unit, site: Site, target: Declaration): boolean {
  const { call, op, scope } = site;
  const { parent } = target;
  if (!unit.rules.hasPrototypes || op !== 'name' || !call || !parent) return false;
  const home = namespaceOf(parent);
  if (!isCallable(target) || !has(target, Flag.shared) || !positionsOf(call, target)) return false;
  if (home !== undefined && isInside(scope, home)) return false;
  const isBeside = (type: Declaration): boolean =>
    home === undefined ? type === parent : !!type.parent && namespaceOf(type.parent) === home;
  return call.arguments
    .map((term) => evaluate(unit, term))
    .some((value) => value.kind === 'instance' && isBeside(value.declaration));
}
