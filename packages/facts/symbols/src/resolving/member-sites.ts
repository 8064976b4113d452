// What a site of the form `receiver.name` means, where that need not be a member of the receiver.
import type { Member } from '../model/term';
import { evaluate } from './evaluate';
import { isDeclared, type Meaning, type Wanted } from './meaning';
import { memberOf } from './members';
import {
  firstFound,
  foundIn,
  inScope,
  lookupsIn,
  renamedExtension,
  type Found,
} from './scope-lookup';
import type { Unit } from './unit';

function importedRelatively(unit: Unit, site: Member, wanted: Wanted): Found {
  const { of, name, use } = site;
  if (use !== 'import' || of.op !== 'path' || !unit.rules.importsRelatively) return undefined;
  const around: string[] = [];
  for (let { scope } = site; scope.parent; scope = scope.parent)
    around.push(...lookupsIn(unit, scope).namespaces);
  return firstFound(around, (key) =>
    foundIn(unit, of.name === '' ? key : `${key}.${of.name}`, name, wanted),
  );
}

/** In Go's `Table{Red: 1}`, `Red` is a field only if `Table` is no map. A type from outside may be either. */
function asKey(
  unit: Unit,
  site: Member,
  wanted: Wanted,
  asField: readonly Meaning[],
): readonly Meaning[] {
  const named = (): Found => inScope(unit, unit.root, site.name, wanted);
  const receiver = evaluate(unit, site.of);
  const isMap = memberOf(unit, receiver, '__item__', 'any').some(isDeclared);
  if (isMap) return named() ?? asField;
  if (receiver.kind !== 'outside') return asField;
  const isConstant = (one: Meaning): boolean =>
    isDeclared(one) && one.declarations.every(({ kind }) => kind === 'constant');
  return [...asField, ...(named()?.filter(isConstant) ?? [])];
}

export function meaningsOfMember(unit: Unit, site: Member, wanted: Wanted): readonly Meaning[] {
  const meanings =
    importedRelatively(unit, site, wanted) ??
    memberOf(unit, evaluate(unit, site.of), site.name, wanted);
  const renamed = meanings.some(isDeclared)
    ? undefined
    : renamedExtension(unit, evaluate(unit, site.of), site.name, wanted);
  if (renamed) return renamed;
  const mayBeKey =
    site.use === 'write' && unit.rules.sharing === 'folder' && !meanings.some(isDeclared);
  return mayBeKey ? asKey(unit, site, wanted, meanings) : meanings;
}
