// Whether code from outside the repository may call a method, at no place that names it.
import { Flag, has, type Declaration } from '../model/declaration';
import { ancestorsOf, ownerOf } from '../resolving/hierarchy';
import { overriddenBy } from '../resolving/overriding';
import { isInLibrary, unitOf } from '../resolving/unit';
import { instanceOf, lastPartOf } from '../resolving/value';

/** As with Python's `__enter__` or PHP's `__invoke`. */
const CALLED_BY_LANGUAGE = /^__\w+__$|^__(?:invoke|get|set|call|toString)$/;
/** Their base classes find methods by name, as a controller does its actions and a model its relations. */
const REFLECTIVE_FAMILIES = ['dotnet', 'php'];
/** Interfaces, and bases that call nothing. */
const INERT = /^(?:I\p{Lu}.*|ABC|Generic|Protocol|object)$|(?:Exception|Error|Enum)$/u;

function implementsOutside(method: Declaration): boolean {
  const { parent } = method;
  const isOfTrait =
    unitOf(method).rules.implementsOutside === true &&
    parent?.kind === 'extension' &&
    parent.supertypes.length > 0;
  return (isOfTrait || has(method, Flag.override)) && overriddenBy(method).every(isInLibrary);
}

function hasFrameworkBase(method: Declaration, owner: Declaration): boolean {
  const { isDynamic, family } = unitOf(method).rules;
  if (!isDynamic && !REFLECTIVE_FAMILIES.includes(family)) return false;
  if (!has(method, Flag.exported) || has(method, Flag.static)) return false;
  return ancestorsOf(instanceOf(owner)).some(
    (one) => one.kind === 'outside' && !INERT.test(lastPartOf(one.name)),
  );
}

export function mayBeCalledUnseen(method: Declaration): boolean {
  const owner = method.kind === 'method' ? ownerOf(method) : undefined;
  if (!owner) return false;
  return (
    CALLED_BY_LANGUAGE.test(method.name) ||
    implementsOutside(method) ||
    hasFrameworkBase(method, owner)
  );
}
