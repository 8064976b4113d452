// The uses of a definition that do not lead to it by name, but to something that stands for it. Each is only possible.
import { Flag, has, isCallable, type Declaration } from '../model/declaration';
import { COMPUTED, isCall, type Site, type Term } from '../model/term';
import { descendantsOf } from '../resolving/descendants';
import { evaluate } from '../resolving/evaluate';
import { ownerOf } from '../resolving/hierarchy';
import { overriddenBy } from '../resolving/overriding';
import { childrenNamed, unitOf } from '../resolving/unit';
import { automaticUsesOf } from './automatic-imports';
import { declarationsNamed } from './definitions';
import { referencesTo, type Found } from './references';

const asPossible = (found: Found): Found => ({ ...found, certainty: 'possible' });
const isNoWrite = ({ kind }: Found): boolean => kind !== 'write';

/** As after `return { add, checkOut: pay }`: whoever uses that object's field uses the function. */
function throughFields(target: Declaration, direct: readonly Found[]): Found[] {
  if (has(target, Flag.shared | Flag.exported) || ownerOf(target)) return [];
  return direct.flatMap(({ site }) => {
    const { scope: field } = site;
    if (field.kind !== 'field' || field.type !== site) return [];
    // Any function can be given a key such as `handler`, so there the receiver has to be known.
    return referencesTo(field)
      .filter(isNoWrite)
      .filter(({ certainty }) => field.name === target.name || certainty === 'exact');
  });
}

/** As after `const { add } = useCart()` at the top of a file. */
function throughVariables(uses: readonly Found[]): Found[] {
  return uses
    .filter(({ site }) => site.op === 'member' && site.use === 'read' && !site.scope.parent)
    .flatMap(({ unit, site }) =>
      childrenNamed(unit.root, site.name).filter(({ type }) => type === site),
    )
    .flatMap((variable) => referencesTo(variable).filter(isNoWrite));
}

function wraps(term: Term | undefined, site: Site): boolean {
  return (
    term !== undefined &&
    isCall(term) &&
    term.arguments.some((one) => one === site || wraps(one, site))
  );
}

/** As after `export default memo(Card)`. */
function throughWrappers(direct: readonly Found[]): Found[] {
  return direct.flatMap(({ site }) => {
    const { scope } = site;
    const isDefault = scope.kind === 'variable' && scope.name === 'default';
    return isDefault && wraps(scope.type, site) ? referencesTo(scope) : [];
  });
}

/** `handlers[kind]` can be any member of that object. */
function throughComputedNames(target: Declaration): Found[] {
  const { parent: table } = target;
  if (table?.kind !== 'constant' && table?.kind !== 'variable') return [];
  const { program } = unitOf(target);
  const computing = new Set(program.naming(COMPUTED));
  return program
    .naming(table.name)
    .filter((source) => computing.has(source))
    .flatMap((source) => {
      const unit = source.load();
      return unit.sites(COMPUTED).flatMap((site): Found[] => {
        const value = site.op === 'member' ? evaluate(unit, site.of) : undefined;
        if (value?.kind !== 'instance' || value.declaration !== table) return [];
        return [{ unit, site, kind: site.use === 'call' ? 'call' : 'read', certainty: 'possible' }];
      });
    });
}

function ofFunction(target: Declaration, direct: readonly Found[]): Found[] {
  const held = throughFields(target, direct);
  return [...held, ...throughVariables([...direct, ...held]), ...throughComputedNames(target)];
}

/** A constructor that takes no arguments is called by any subclass that names no other. */
function ofConstructor(target: Declaration): Found[] {
  const type = ownerOf(target);
  const isDefault = target.parameters.every(({ arity }) => arity !== 'required');
  if (!type || !isDefault || !unitOf(target).rules.hasOverloads) return [];
  return referencesTo(type).filter(({ kind }) => kind === 'extend');
}

function asWrite(member: Declaration): Found {
  const { name, line, parent: scope = member } = member;
  const site: Site = { op: 'loose', name, scope, line, use: 'write', call: undefined };
  return { unit: unitOf(member), site, kind: 'write', certainty: 'possible' };
}

/**
 * Where assigning declares, a subclass's field of the same name is this very one. An object's
 * function gives a value to the field of the type that is expected of it.
 */
function ofField(target: Declaration): Found[] {
  const type = ownerOf(target);
  const { program, rules } = unitOf(target);
  if (!type || !rules.isDynamic || has(target, Flag.static)) return [];
  const again = (type.kind === 'class' ? descendantsOf(type) : [])
    .flatMap((heir) => childrenNamed(heir, target.name))
    .filter(({ kind }) => kind === 'field' || kind === 'constant');
  const given = (type.kind === 'class' ? [] : declarationsNamed(program, target.name)).filter(
    (one) => isCallable(one) && overriddenBy(one).includes(target),
  );
  return [...[...again, ...given].map(asWrite), ...again.flatMap((one) => referencesTo(one))];
}

function byKind(target: Declaration, direct: readonly Found[]): Found[] {
  if (target.kind === 'constructor') return ofConstructor(target);
  const isValue =
    target.kind === 'field' || target.kind === 'constant' || has(target, Flag.accessor);
  if (isValue) return [...ofField(target), ...(ownerOf(target) ? [] : throughWrappers(direct))];
  const wrapped = isCallable(target) || target.kind === 'class' ? throughWrappers(direct) : [];
  return [...wrapped, ...(isCallable(target) ? ofFunction(target, direct) : [])];
}

/** `direct` are the uses of its own name. */
export function indirectUsesOf(target: Declaration, direct: readonly Found[]): Found[] {
  return [...byKind(target, direct), ...automaticUsesOf(target)].map(asPossible);
}
