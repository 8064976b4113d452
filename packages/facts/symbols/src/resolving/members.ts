// What `receiver.name` means, for each kind of receiver.
import { Flag, has } from '../model/declaration';
import { evaluate } from './evaluate';
import { inExtensions } from './extensions';
import { bindingsFor } from './generics';
import { inherited, notInherited, outsideMember } from './inherited';
import { declared, isDeclared, MISSING, OPEN, other } from './meaning';
import type { Meaning, Wanted } from './meaning';
import { inModule, inNamespace, passedOnBy } from './modules';
import { ARRAY } from './overriding';
import { ownMembers } from './own-members';
import { isInLibrary, unitOf, type Unit } from './unit';
import { alternativesOf, anyOf, instanceOf, isTypeParameter, lastPartOf } from './value';
import type { Instance, Outside, Value } from './value';

function isOurs(meaning: Meaning): boolean {
  return isDeclared(meaning) && !meaning.declarations.every(isInLibrary);
}

/** Code narrows a value before it uses a member that only some of its types have. */
function inEither(meanings: readonly Meaning[]): readonly Meaning[] {
  const lacks = (one: Meaning): boolean =>
    one.kind === 'missing' || (one.kind === 'other' && one.receiver?.kind !== 'outside');
  if (meanings.some(isOurs)) return meanings.filter((one) => !lacks(one));
  return meanings.some(isDeclared) ? meanings.filter(({ kind }) => kind !== 'missing') : meanings;
}

/** What the repository may have put on the global object: a script's own names, and what it adds to that object's type. */
function amongGlobals(unit: Unit, name: string, wanted: Wanted): readonly Meaning[] {
  const namespaces = unit.program.namespaces(unit.rules);
  const types = namespaces.shared('', unit.rules.globalType ?? '');
  const own = namespaces.shared('', name).filter((one) => has(one, Flag.global));
  const found = [...own, ...types.flatMap((one) => ownMembers(one, name))];
  return found
    .filter((one) => !isInLibrary(one))
    .flatMap((one) => declared([one], wanted, { isSure: false }));
}

/** As in `T extends Cart | Box`, which makes a value one of those and not both. */
function unionBounding({ declaration }: Instance): Value | undefined {
  const [bound] = declaration.kind === 'type_parameter' ? declaration.supertypes : [];
  const value = bound && evaluate(unitOf(declaration), bound);
  return value?.kind === 'either' && !value.values.some(isTypeParameter) ? value : undefined;
}

/** `Unwrap<Cart[]>` may be a cart too. */
function contentsOf(value: Value): Value[] {
  const isContainer = value.kind === 'instance' && isInLibrary(value.declaration);
  return isContainer ? [...value.bindings.values()] : [value];
}

function inWrapped(unit: Unit, { wraps }: Outside, name: string, wanted: Wanted): Meaning[] {
  const parts = wraps ? alternativesOf(wraps).flatMap(contentsOf) : [];
  return parts.flatMap((part) => memberOf(unit, part, name, wanted).filter(isOurs));
}

export function memberOf(
  unit: Unit,
  receiver: Value,
  name: string,
  wanted: Wanted,
): readonly Meaning[] {
  switch (receiver.kind) {
    case 'instance': {
      const union = unionBounding(receiver);
      if (union) return memberOf(unit, union, name, wanted);
      const meanings = inherited(unit, receiver, receiver, name, wanted);
      if (!receiver.isGuess) return meanings;
      // A guess that lacks the member was wrong, and one that has it makes nothing sure.
      return meanings.some(isOurs) ? [...meanings, ...OPEN] : MISSING;
    }
    case 'type': {
      const own = inherited(unit, receiver, { ...receiver, kind: 'instance' }, name, wanted);
      return (own === MISSING && passedOnBy(receiver.declaration, name, wanted)) || own;
    }
    case 'function': {
      const members = receiver.declarations.flatMap((one) => ownMembers(one, name));
      return members.length > 0 ? declared(members, wanted, { receiver }) : MISSING;
    }
    case 'module':
      return inModule(unit, receiver.path, name, wanted);
    case 'namespace':
      return inNamespace(unit, receiver.key, name, wanted);
    case 'outside': {
      const value = outsideMember(receiver, name);
      if (receiver.reach === 'opaque') return [{ kind: 'open', value }];
      if (receiver.package === null && unit.rules.globalObjects?.includes(receiver.name))
        return [...amongGlobals(unit, name, wanted), ...other({ ...value, reach: 'opaque' })];
      if (receiver.reach === 'named')
        return (
          inExtensions(unit, receiver, lastPartOf(receiver.name), name, wanted) ??
          other(
            name === 'default' || name === '=' ? receiver : value,
            // `Display::fmt(value)` is dispatched on its argument.
            unit.rules.implementsOutside ? receiver : undefined,
          )
        );
      return [
        ...inWrapped(unit, receiver, name, wanted),
        ...notInherited(unit, receiver, [receiver], name, wanted),
      ];
    }
    case 'either':
      return inEither(receiver.values.flatMap((one) => memberOf(unit, one, name, wanted)));
    case 'both': {
      const all = receiver.values.map((one) => memberOf(unit, one, name, wanted));
      return (
        all.find((some) => some.some(isDeclared)) ?? all.find((some) => some !== MISSING) ?? MISSING
      );
    }
    case 'tuple': {
      const array = unit.program.builtin(unit, ARRAY);
      const bindings = array && bindingsFor(array, [anyOf(receiver.values)]);
      return array ? memberOf(unit, instanceOf(array, bindings), name, wanted) : MISSING;
    }
    default:
      return OPEN;
  }
}
