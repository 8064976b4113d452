// In Python, a class's attribute can itself decide what an instance reads there, as a `property` does.
import { isCallable, isType, type Declaration } from '../model/declaration';
import { called } from './evaluate';
import { childrenOf, unitOf } from './unit';
import { alternativesOf, anyOf, type Value } from './value';

/** What a method assigns is the instance's own, and is read as it is. */
function isOfClass({ parent, line }: Declaration): boolean {
  const setsIt = (one: Declaration): boolean =>
    isCallable(one) && one.firstLine <= line && line <= one.lastLine;
  return parent !== undefined && isType(parent) && !childrenOf(parent).some(setsIt);
}

/** What an instance reads from a field that holds this value. */
export function readThrough(field: Declaration, held: Value): Value {
  const unit = unitOf(field);
  const { descriptor } = unit.rules;
  if (descriptor === undefined) return held;
  const values = alternativesOf(held);
  const given = values.map((one) =>
    one.kind === 'instance' ? called(unit, one, descriptor) : undefined,
  );
  return given.some(Boolean) && isOfClass(field)
    ? anyOf(values.map((one, at) => given[at] ?? one))
    : held;
}
