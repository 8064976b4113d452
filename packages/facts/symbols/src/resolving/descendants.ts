// What extends a type, by the files that name it.
import type { Declaration } from '../model/declaration';
import { typeOf } from './evaluate';
import { containersOf } from './hierarchy';
import { isDeclared } from './meaning';
import { meaningsOf } from './names';
import { unitOf } from './unit';

function heirsOf(type: Declaration): Declaration[] {
  const parts = containersOf(type);
  return unitOf(type)
    .program.naming(type.name)
    .flatMap((source) => {
      const unit = source.load();
      return unit.sites(type.name).flatMap((site) => {
        const meanings = site.use === 'extend' ? meaningsOf(unit, site).filter(isDeclared) : [];
        if (!meanings.some(({ declarations }) => declarations.some((one) => parts.includes(one))))
          return [];
        const extended = site.scope.kind === 'extension' ? typeOf(site.scope) : undefined;
        return extended && 'declaration' in extended ? extended.declaration : site.scope;
      });
    });
}

/** At any depth, without the type itself. */
export function descendantsOf(type: Declaration): Declaration[] {
  function gather(): Declaration[] {
    const all = new Set([type]);
    for (const one of all) if (one.name !== '') for (const heir of heirsOf(one)) all.add(heir);
    return [...all].slice(1);
  }
  const found = unitOf(type).program.evaluation.table<Declaration[]>('descendants');
  const known = found.get(type) ?? gather();
  found.set(type, known);
  return known;
}
