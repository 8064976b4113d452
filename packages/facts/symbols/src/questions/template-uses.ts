// The uses of a definition in templates and settings. Nothing checks the names there, so each use is only possible.
import { Flag, has, isCallable, type Declaration } from '../model/declaration';
import { BUILD_LOGIC } from '../model/rules';
import type { Site } from '../model/term';
import { ownerOf } from '../resolving/hierarchy';
import { unitOf } from '../resolving/unit';
import { goesBy } from './definitions';
import type { Found } from './references';

const GETTER = /^(?:get|is|has)(\p{Lu})(.*)/u;
/** Their templates call `getName()` as `name`. */
const WITH_GETTERS = ['jvm', 'php'];
const OF_THE_BUILD = /(?:^|\/)(?:buildSrc|build-?(?:logic|conventions?|tools?)[\w-]*|gradle)\//i;

function namesOf(target: Declaration): string[] {
  const hasGetters = isCallable(target) && WITH_GETTERS.includes(unitOf(target).rules.family);
  const [, first, rest = ''] = (hasGetters && GETTER.exec(target.name)) || [];
  return first === undefined ? [target.name] : [target.name, first.toLowerCase() + rest];
}

function isInTest(declaration: Declaration | undefined): boolean {
  return declaration !== undefined && (has(declaration, Flag.test) || isInTest(declaration.parent));
}

function isInReach(target: Declaration): boolean {
  if (has(target, Flag.local) || isInTest(target)) return false;
  // What a C file includes can use even its static names.
  if (unitOf(target).rules.family === 'c') return true;
  return ownerOf(target) !== undefined || has(target, Flag.exported) || has(target, Flag.shared);
}

function isOfFamily({ scope }: Site, target: Declaration): boolean {
  const { file, rules } = unitOf(target);
  if (scope.name === BUILD_LOGIC) return rules.family === 'jvm' && OF_THE_BUILD.test(file);
  return scope.name === '' || scope.name === rules.family;
}

/** A module can pass on what one below it defines, so there only the start of the name has to fit. */
function fitsQualifier(site: Site, target: Declaration): boolean {
  if (site.op !== 'member' || site.of.op !== 'path') return true;
  const { file, rules } = unitOf(target);
  if (site.of.name === '') return !ownerOf(target);
  const [start = ''] = site.of.name.split('.', 1);
  const mayBePassedOn =
    rules.sharing === 'module' && !ownerOf(target) && file.split(/[/.]/).includes(start);
  return mayBePassedOn || goesBy(target, `${site.of.name}.${target.name}`);
}

export function templateUsesOf(target: Declaration): Found[] {
  const { program } = unitOf(target);
  return (isInReach(target) ? namesOf(target) : []).flatMap((name) =>
    program.templatesNaming(name).flatMap((source) => {
      const unit = source.load();
      return unit
        .sites(name)
        .filter((site) => isOfFamily(site, target) && fitsQualifier(site, target))
        .map((site): Found => {
          const kind = site.use === 'call' ? 'call' : 'read';
          return { unit, site, kind, certainty: 'possible' };
        });
    }),
  );
}
