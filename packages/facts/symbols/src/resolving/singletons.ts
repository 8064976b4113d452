// What `receiver.name` means where a class has methods apart from its instances', as in Ruby.
import { Flag, has, type Declaration } from '../model/declaration';
import { ancestorsOf, isPartlyKnown } from './hierarchy';
import { outsideMember } from './inherited';
import { declared, MISSING, other, suited, type Meaning, type Wanted } from './meaning';
import { ownMembers } from './own-members';
import { isInLibrary } from './unit';
import { instanceOf, type Instance, type Value } from './value';

interface Source {
  readonly ancestor: Value;
  /** Whether it offers its own methods, or its instances'. */
  readonly isStatic: boolean;
}

function sourcesOf(self: Instance, isStatic: boolean): Source[] {
  return ancestorsOf(self).flatMap((ancestor): Source[] => {
    const isExtended =
      ancestor.kind === 'type' || (ancestor.kind === 'outside' && ancestor.reach === 'named');
    if (isExtended && !isStatic) return [];
    if (ancestor.kind !== 'type') return [{ ancestor, isStatic }];
    return ancestorsOf(instanceOf(ancestor.declaration))
      .filter(
        (one) => one.kind !== 'type' && !(one.kind === 'instance' && isInLibrary(one.declaration)),
      )
      .map((one) => ({ ancestor: one, isStatic: false }));
  });
}

/** Constants are seen from both sides. So is the library, since a class is an object too. */
function isOnSide(member: Declaration, isStatic: boolean): boolean {
  const hasSide = ['method', 'constructor', 'field'].includes(member.kind) && !isInLibrary(member);
  return !hasSide || has(member, Flag.static) === isStatic;
}

export function onOneSide(
  receiver: Value,
  self: Instance,
  name: string,
  wanted: Wanted,
): readonly Meaning[] {
  const sources = sourcesOf(self, receiver.kind === 'type');
  let isSure = true;
  for (const { ancestor, isStatic } of sources) {
    if (ancestor.kind !== 'instance') {
      isSure = false;
      continue;
    }
    const members = ownMembers(ancestor.declaration, name).filter((one) => isOnSide(one, isStatic));
    if (members.length === 0) continue;
    const bindings = new Map([['self', self] as const]);
    return declared(suited(members, wanted), wanted, { bindings, receiver, isSure });
  }
  const unread = sources.find(({ ancestor }) => isPartlyKnown(ancestor));
  if (!unread) return MISSING;
  const value = outsideMember(unread.ancestor, name);
  // A framework's base class can have any of the repository's modules mixed in.
  return isInLibrary(self.declaration)
    ? other(value, receiver)
    : [{ kind: 'open', value: { ...value, reach: 'opaque' } }];
}
