// What extends, implements or overrides what.
import { isCallable, isType, type Declaration } from '../model/declaration';
import { ancestorsOf, ownerOf, supertypesOf } from '../resolving/hierarchy';
import { canOverride, conformsTo, overriddenBy } from '../resolving/overriding';
import { childrenOf, isInLibrary, unitOf } from '../resolving/unit';
import { instanceOf } from '../resolving/value';
import { declarationsNamed, qualifiedNameOf } from './definitions';
import { referencesTo } from './references';

export interface Related {
  /** A name stands for something from outside. */
  readonly above: readonly (Declaration | string)[];
  readonly below: readonly Declaration[];
}

function shown(declaration: Declaration): Declaration | string {
  return isInLibrary(declaration) ? qualifiedNameOf(declaration) : declaration;
}

/** In Go, having the methods is implementing. Where types go unchecked, it would be a guess. */
function implementsSilently(
  type: Declaration | undefined,
  contract: Declaration | undefined,
): boolean {
  if (!type || !contract || type === contract || type.kind === 'interface') return false;
  return !unitOf(type).rules.isDynamic && conformsTo(type, contract);
}

function namesakesOf(member: Declaration): Declaration[] {
  return declarationsNamed(unitOf(member).program, member.name).filter((one) => one !== member);
}

function ofMember(member: Declaration): Related {
  const owner = ownerOf(member);
  const namesakes = canOverride(member) ? namesakesOf(member) : [];
  return {
    above: [
      ...overriddenBy(member).map(shown),
      ...namesakes.filter((one) => implementsSilently(owner, ownerOf(one))),
    ],
    below: namesakes.filter(
      (one) => overriddenBy(one).includes(member) || implementsSilently(ownerOf(one), owner),
    ),
  };
}

function ofType(type: Declaration): Related {
  const stated = referencesTo(type)
    .filter(({ kind, certainty }) => kind === 'extend' && certainty === 'exact')
    .flatMap(({ site: { scope } }) =>
      scope.kind === 'extension' ? (childrenOf(scope).map(ownerOf)[0] ?? []) : scope,
    );
  const method = ancestorsOf(instanceOf(type))
    .flatMap((one) => (one.kind === 'instance' ? childrenOf(one.declaration) : []))
    .find(isCallable);
  const owners =
    type.kind === 'interface' && method
      ? namesakesOf(method).flatMap((one) => ownerOf(one) ?? [])
      : [];
  return {
    above: supertypesOf(type).flatMap((value) => {
      if (value.kind === 'outside') return value.name;
      return value.kind === 'instance' && value.declaration.name !== ''
        ? shown(value.declaration)
        : [];
    }),
    below: [...new Set([...stated, ...owners.filter((one) => implementsSilently(one, type))])],
  };
}

export function relationsOf(declaration: Declaration): Related {
  return isType(declaration) ? ofType(declaration) : ofMember(declaration);
}
