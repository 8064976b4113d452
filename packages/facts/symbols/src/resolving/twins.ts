// A site can resolve to what is, for its readers, the same definition in another place.
import { posix } from 'node:path';
import { Flag, has, isCallable, type Declaration } from '../model/declaration';
import type { Link } from '../stored/facts';
import { asAncestor, ownerOf } from './hierarchy';
import { isDeclared } from './meaning';
import { overrides } from './overriding';
import type { Resolution } from './resolution';
import { unitOf } from './unit';
import { instanceOf } from './value';

const SOURCE_SET = /((?:^|\/)src\/)[^/]+\/(?:java|kotlin)\d*\//;
const VARIANT = /(?:\.(?:d|ios|android|native|web))?\.[cm]?[jt]sx?$/;

/** The same class can be written once for each source set. */
function isInOtherSourceSet({ targets }: Resolution, target: Declaration): boolean {
  const { file, rules, root } = unitOf(target);
  if (!rules.hasSourceSets) return false;
  const withoutSet = (path: string): string => path.replace(SOURCE_SET, '$1');
  return [...targets.keys()].some((one) => {
    const other = unitOf(one);
    const isTwin = other.root !== root && withoutSet(other.file) === withoutSet(file);
    return isTwin && one.parent?.name === target.parent?.name && overrides(target, one);
  });
}

/** What is imported from outside may be the repository's own: a released version of it, or a script's neighbour. */
function isInOwnPackage({ unit, site, outside }: Resolution, target: Declaration): boolean {
  if (!outside || outside.package === null || has(target, Flag.local)) return false;
  const isOffered = ownerOf(target)
    ? site.op === 'member'
    : has(target, Flag.shared | Flag.exported);
  const { file, rules, role } = unitOf(target);
  const holdsTarget = (home: string): boolean =>
    rules.sharing === 'folder'
      ? home === posix.dirname(file)
      : home === file || (role === 'main' && (home === '.' || file.startsWith(`${home}/`)));
  const leadsThere = ({ specifier, home }: Link): boolean =>
    home !== undefined && `${outside.name}.`.startsWith(`${specifier}.`) && holdsTarget(home);
  return isOffered && unit.links().some(leadsThere);
}

/** A type can inherit one method from two interfaces. The first is taken, but a call is of both. */
function isInheritedTwice({ meanings, targets }: Resolution, target: Declaration): boolean {
  const owner = ownerOf(target);
  if (owner?.kind !== 'interface' || !isCallable(target) || has(target, Flag.static)) return false;
  return meanings.filter(isDeclared).some(({ declarations, receiver, bindings }) => {
    const seen = receiver?.kind === 'instance' && asAncestor(receiver, owner);
    const isBeside = (one: Declaration): boolean =>
      targets.has(one) &&
      one.parent?.kind === 'interface' &&
      !asAncestor(instanceOf(one.parent), owner) &&
      overrides(one, target, bindings);
    return seen && declarations.some(isBeside);
  });
}

/** `cart.ios.ts` is taken for `cart.ts` on one platform, and `cart.js` is what `cart.d.ts` describes. */
function isInVariant({ targets }: Resolution, target: Declaration): boolean {
  const { file } = unitOf(target);
  const stem = file.replace(VARIANT, '');
  return (
    stem !== file &&
    [...targets.keys()].some((one) => {
      const other = unitOf(one).file;
      const isAlike = one.name === target.name && one.parent?.name === target.parent?.name;
      return isAlike && other !== file && other.replace(VARIANT, '') === stem;
    })
  );
}

/** As after `declare module 'express' { interface Request { user: User } }`, or with `ProcessEnv` for `process.env`. */
function isAddedToOutside({ outside }: Resolution, target: Declaration): boolean {
  const owner = ownerOf(target);
  if (!outside || owner?.kind !== 'interface' || !unitOf(target).rules.hasGlobals) return false;
  const isAmbient = owner.parent?.kind !== 'file' || unitOf(target).file.endsWith('.d.ts');
  const spelled = outside.name.replaceAll('.', '').toLowerCase();
  return (
    isAmbient &&
    unitOf(target).rules.isDynamic &&
    spelled.endsWith(`${owner.name}${target.name}`.toLowerCase())
  );
}

export function meansTwinOf(resolution: Resolution, target: Declaration): boolean {
  return (
    isInOtherSourceSet(resolution, target) ||
    isInOwnPackage(resolution, target) ||
    isInheritedTwice(resolution, target) ||
    isInVariant(resolution, target) ||
    isAddedToOutside(resolution, target)
  );
}
