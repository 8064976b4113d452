// The uses of a definition that go by another name, or through something that holds it. Each is only possible.
import { posix } from 'node:path';
import { Flag, has, isCallable, type Declaration } from '../model/declaration';
import { ownerOf } from '../resolving/hierarchy';
import { isDeclared } from '../resolving/meaning';
import { resolve } from '../resolving/resolution';
import { childrenNamed, unitOf } from '../resolving/unit';
import { kindOfUse, referencesTo, type Found } from './references';

const asPossible = (found: Found): Found => ({ ...found, certainty: 'possible' });

/** As after `return { add, checkOut: pay }`: whoever uses that object's field uses the function. */
function throughFields(target: Declaration, direct: readonly Found[]): Found[] {
  if (!isCallable(target) || has(target, Flag.shared | Flag.exported) || ownerOf(target)) return [];
  return direct.flatMap(({ site }) => {
    const { scope: field } = site;
    if (field.kind !== 'field' || field.type !== site) return [];
    // Any function can be given a key such as `handler`, so there the receiver has to be known.
    const counts = ({ kind, certainty }: Found): boolean =>
      kind !== 'write' && (field.name === target.name || certainty === 'exact');
    return referencesTo(field).filter(counts).map(asPossible);
  });
}

/** A constructor that takes no arguments is called by any subclass that names no other. */
function bySubclasses(target: Declaration): Found[] {
  const type = target.kind === 'constructor' ? ownerOf(target) : undefined;
  const isDefault = target.parameters.every(({ arity }) => arity !== 'required');
  if (!type || !isDefault || !unitOf(target).rules.hasOverloads) return [];
  return referencesTo(type)
    .filter(({ kind }) => kind === 'extend')
    .map(asPossible);
}

function isDefaultExport(target: Declaration): boolean {
  const { root } = unitOf(target);
  if (target.parent !== root) return false;
  const isOfIt = ({ type }: Declaration): boolean =>
    type?.op === 'declared'
      ? type.declaration === target
      : type?.op === 'name' && type.name === target.name;
  return target.name === 'default' || childrenNamed(root, 'default').some(isOfIt);
}

function capitalized(name: string): string {
  return name.replace(/(?:^|[-_])(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** `components/shop/cart/Item.vue` may be `Item`, `ShopItem` or `ShopCartItem`, as a framework chooses. */
function automaticNamesOf(file: string): string[] {
  const parts = posix.dirname(file).split('/');
  const [stem = ''] = posix.basename(file).split('.');
  const name = capitalized(stem === 'index' ? (parts.pop() ?? '') : stem);
  const top = parts.lastIndexOf('components');
  const folders = top < 0 ? [] : parts.slice(top + 1).map(capitalized);
  const names = [name, ...folders.map((_, at) => folders.slice(0, at + 1).join('') + name)];
  const lazy = top < 0 ? [] : names.map((one) => `Lazy${one}`);
  return [...new Set([...names, ...lazy, name.charAt(0).toLowerCase() + name.slice(1)])];
}

/** A framework can import a default export into every file, under the name of its own. */
function byFileName(target: Declaration): Found[] {
  const { file, program, rules } = unitOf(target);
  if (!rules.hasGlobals || rules.sharing !== 'module' || !isDefaultExport(target)) return [];
  return automaticNamesOf(file).flatMap((name) =>
    program
      .naming(name)
      .filter((source) => source.rules.family === rules.family)
      .flatMap((source) => {
        const unit = source.load();
        const names = unit.sites(name).filter(({ op }) => op === 'name');
        return names.flatMap((site): Found[] => {
          const resolution = resolve(unit, site);
          const isBound = resolution.meanings.some(isDeclared) || resolution.outside?.package;
          return isBound
            ? []
            : [{ unit, site, kind: kindOfUse(resolution), certainty: 'possible' }];
        });
      }),
  );
}

/** `direct` are the uses of its own name. */
export function indirectUsesOf(target: Declaration, direct: readonly Found[]): Found[] {
  return [...throughFields(target, direct), ...bySubclasses(target), ...byFileName(target)];
}
