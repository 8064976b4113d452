// The uses of a definition in templates. These name things by their words alone, so each is only possible.
import { Flag, has, isCallable, type Declaration } from '../model/declaration';
import { ownerOf } from '../resolving/hierarchy';
import { unitOf } from '../resolving/unit';
import type { Found } from './references';

const GETTER = /^(?:get|is|has)(\p{Lu})(.*)/u;
/** Their templates call `getName()` as `name`. */
const WITH_GETTERS = ['jvm', 'php'];

function namesOf(target: Declaration): string[] {
  const hasGetters = isCallable(target) && WITH_GETTERS.includes(unitOf(target).rules.family);
  const [, first, rest = ''] = (hasGetters && GETTER.exec(target.name)) || [];
  return first === undefined ? [target.name] : [target.name, first.toLowerCase() + rest];
}

function isInReach(target: Declaration): boolean {
  if (has(target, Flag.local) || has(target, Flag.test)) return false;
  return ownerOf(target) !== undefined || has(target, Flag.exported) || has(target, Flag.shared);
}

export function templateUsesOf(target: Declaration): Found[] {
  const { program, rules } = unitOf(target);
  return (isInReach(target) ? namesOf(target) : []).flatMap((name) =>
    program.templatesNaming(name).flatMap((source) => {
      const unit = source.load();
      return unit
        .sites(name)
        .filter(({ scope }) => scope.name === '' || scope.name === rules.family)
        .map((site): Found => {
          const kind = site.use === 'call' ? 'call' : 'read';
          return { unit, site, kind, certainty: 'possible' };
        });
    }),
  );
}
