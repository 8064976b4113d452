// Lombok writes methods for a field, and Rails a `perform_later` for `perform`. They are no definitions,
// and what they were made for stands for them.
import { Flag, madeFor, type Declaration } from '../model/declaration';
import { unitOf } from '../resolving/unit';

/** Undefined for anything but a generated method. */
export function fieldBehind(method: Declaration): Declaration | undefined {
  return madeFor(method, Flag.generated);
}

export function generatedFrom(field: Declaration): Declaration[] {
  return unitOf(field).declarations.filter((one) => fieldBehind(one) === field);
}
