// What is taken for a name that is declared nowhere in the repository.
import { Flag, has, isType, type Declaration } from '../model/declaration';
import { evaluate, selfOf } from './evaluate';
import { ancestorsOf } from './hierarchy';
import { isDeclared, type Meaning } from './meaning';
import { childrenNamed, type Unit } from './unit';
import { instanceOf, type Outside } from './value';

/** The one place outside the repository that the file opens, and that the name must then come from. */
export function outsideName(unit: Unit, name: string): Outside {
  const sources = childrenNamed(unit.root, '*').flatMap(({ kind, type }) => {
    const value = kind === 'import' && type ? evaluate(unit, type) : undefined;
    return value?.kind === 'outside' ? value : [];
  });
  const [only] = sources.length === 1 ? sources : [];
  const qualified = only ? `${only.name}.${name}` : name;
  return { kind: 'outside', name: qualified, package: only?.package ?? null, reach: 'named' };
}

/** Whether a name here can be a member of a receiver that was not read. Its type may still be the repository's. */
export function mayInherit(unit: Unit, start: Declaration | undefined): boolean {
  const { hasImplicitReceiver, bindsAllNames } = unit.rules;
  if (!hasImplicitReceiver || !bindsAllNames) return hasImplicitReceiver;
  for (let scope = start; scope; scope = scope.parent)
    if (isType(scope) && ancestorsOf(instanceOf(scope)).some(({ kind }) => kind !== 'instance'))
      return true;
  return false;
}

/** Whether a name here can be a member of a type from outside, as in `new Thread() { … }` or `view.apply { … }`. */
export function hasUnreadMembers(unit: Unit, scope: Declaration): boolean {
  if (!unit.rules.hasImplicitReceiver || (!isType(scope) && scope.kind !== 'extension'))
    return false;
  const self = selfOf(scope);
  return (self.kind === 'instance' ? ancestorsOf(self) : [self]).some(
    ({ kind }) => kind === 'outside',
  );
}

/** For a member of an outer object, which such a member would hide. */
export function doubted(meaning: Meaning): Meaning {
  const isOfObject =
    isDeclared(meaning) &&
    meaning.receiver !== undefined &&
    meaning.declarations.every((one) => !has(one, Flag.static) && !isType(one));
  return isOfObject ? { ...meaning, isSure: false } : meaning;
}

export function ofUnknownType(meaning: Meaning): Meaning {
  return isDeclared(meaning) || meaning.value.kind !== 'outside'
    ? meaning
    : { ...meaning, value: { ...meaning.value, reach: 'opaque' } };
}
