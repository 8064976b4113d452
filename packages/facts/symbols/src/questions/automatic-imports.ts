// A framework such as Nuxt can import a default export into every file, under the name of its own.
import { posix } from 'node:path';
import type { Declaration } from '../model/declaration';
import { isDeclared } from '../resolving/meaning';
import { resolve } from '../resolving/resolution';
import { childrenNamed, unitOf } from '../resolving/unit';
import { kindOfUse, type Found } from './references';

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

export function automaticUsesOf(target: Declaration): Found[] {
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
