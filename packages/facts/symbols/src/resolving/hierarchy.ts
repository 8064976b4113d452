// What a type is made of and what it extends.
import { Flag, has, isCallable, isType, type Declaration } from '../model/declaration';
import { namespaceOf } from '../stored/pack';
import { embeddedIn } from './embedding';
import { evaluate, typeOf } from './evaluate';
import { bindingsFor, infer, instantiate } from './generics';
import { keyOf } from './namespaces';
import { childrenNamed, isInLibrary, unitOf, type Unit } from './unit';
import { instanceOf, isSameType, substitute, UNBOUND } from './value';
import type { Bindings, Instance, Value } from './value';

const MOST_ANCESTORS = 200;

/** An interface that is declared twice, a partial class, or a class that is opened again. */
function partsOf(declaration: Declaration): readonly Declaration[] {
  const { parent, name } = declaration;
  if (!parent || name === '' || has(declaration, Flag.local)) return [declaration];
  const unit = unitOf(declaration);
  // A specialization shares only its name with its template.
  if (unit.rules.hasPrototypes && has(declaration, Flag.hidden)) return [declaration];
  const namespace = has(declaration, Flag.open) ? namespaceOf(parent) : undefined;
  const owners = has(declaration, Flag.open) ? containersOf(parent) : [parent];
  const namesakes =
    namespace === undefined
      ? owners.flatMap((owner) => childrenNamed(owner, name))
      : unit.program.namespaces(unit.rules).shared(keyOf(unit, namespace), name);
  const isAsGeneric = ({ typeParameters }: Declaration): boolean =>
    !unit.rules.countsTypeArguments || typeParameters.length === declaration.typeParameters.length;
  const merges = (one: Declaration): boolean =>
    one.kind === 'module' ||
    (isType(one) && isType(declaration) && !has(one, Flag.alias) && isAsGeneric(one));
  const parts = namesakes.filter(merges);
  // All parts of an open type give one order, so that what is worked out for the first serves them all.
  const isListed = has(declaration, Flag.open) && parts.includes(declaration);
  return isListed ? parts : [...new Set([declaration, ...parts])];
}

function isExtensionOf(extension: Declaration, parts: readonly Declaration[]): boolean {
  const target = typeOf(extension);
  return 'declaration' in target && parts.includes(target.declaration);
}

/** A type alias files an empty extension under the name that it stands for, which leads on to its own. */
function extensionsNamed(unit: Unit, name: string): Declaration[] {
  const namespaces = unit.program.namespaces(unit.rules);
  const found: Declaration[] = [];
  const names = new Set([name]);
  for (const next of names)
    for (const one of namespaces.extensions(unit, next))
      if (one.parent && has(one.parent, Flag.alias)) names.add(one.parent.name);
      else found.push(one);
  return found;
}

/** The declarations whose children are the members of this type: its parts, then its extensions. */
export function containersOf(declaration: Declaration): readonly Declaration[] {
  if (declaration.kind === 'file' || declaration.kind === 'namespace') return [declaration];
  const unit = unitOf(declaration);
  const gather = (): readonly Declaration[] => {
    const parts = partsOf(declaration);
    const [first = declaration] = parts;
    if (first !== declaration) return containersOf(first);
    const extensions = extensionsNamed(unit, declaration.name);
    return [...parts, ...extensions.filter((one) => isExtensionOf(one, parts))];
  };
  return unit.program.evaluation.once('containers', declaration, gather, [declaration]);
}

/** An extension has type parameters of its own, as in `impl<T> Deref for Guard<T>`. These are the type's for them. */
function renamedBy(container: Declaration, type: Declaration): Bindings {
  if (container.kind !== 'extension' || container.typeParameters.length === 0) return UNBOUND;
  const own = type.typeParameters.map((term) => instantiate(evaluate(unitOf(type), term)));
  const bindings = new Map<Declaration | 'self', Value>();
  infer(typeOf(container), instanceOf(type, bindingsFor(type, own)), bindings);
  return bindings;
}

export function supertypesOf(declaration: Declaration): Value[] {
  const isValue = !isType(declaration) && !isCallable(declaration) && declaration.type;
  const stated = containersOf(declaration).flatMap((one) =>
    one.supertypes.map((term) =>
      substitute(evaluate(unitOf(one), term), renamedBy(one, declaration)),
    ),
  );
  return [...(isValue ? [typeOf(declaration)] : []), ...stated].flatMap((value) => {
    if (value.kind === 'nothing') return [];
    return value.kind === 'both' || value.kind === 'either' ? value.values : value;
  });
}

function rootOf(declaration: Declaration): Value[] {
  const unit = unitOf(declaration);
  const name = has(declaration, Flag.primitive) ? undefined : unit.rules.root;
  const root = name === undefined ? undefined : unit.program.builtin(unit, name);
  return root && root !== declaration ? [instanceOf(root)] : [];
}

function linearize(declaration: Declaration): Value[] {
  if (unitOf(declaration).rules.sharing === 'folder')
    return embeddedIn(declaration).map(({ value }) => value);
  const all = supertypesOf(declaration).flatMap((value) =>
    value.kind === 'instance' ? ancestorsOf(value) : [value],
  );
  const withRoot = [...all.slice(0, MOST_ANCESTORS), ...rootOf(declaration)];
  // Keeping the last of each puts a type before all that it extends.
  return withRoot.filter(
    (value, at) =>
      withRoot.findLastIndex((later) => isSameType(value, later)) === at &&
      !(value.kind === 'instance' && value.declaration === declaration),
  );
}

/** Itself, and then all that it extends, in the order in which members are looked for. */
export function ancestorsOf(value: Instance): Value[] {
  const { declaration, bindings } = value;
  const { evaluation } = unitOf(declaration).program;
  const isShared = has(declaration, Flag.open) && declaration.typeParameters.length === 0;
  const [first = declaration] = isShared ? containersOf(declaration) : [];
  const above = evaluation.once('ancestors', first, () => linearize(first), []);
  return [value, ...(bindings.size === 0 ? above : above.map((one) => substitute(one, bindings)))];
}

export function asAncestor(value: Instance, ancestor: Declaration): Instance | undefined {
  if (value.declaration === ancestor) return value;
  const parts = has(ancestor, Flag.open) ? containersOf(ancestor) : [ancestor];
  return ancestorsOf(value).find(
    (one): one is Instance => one.kind === 'instance' && parts.includes(one.declaration),
  );
}

/** Whether it may have members and supertypes that were not read. The library's types are not whole. */
export function isPartlyKnown(value: Value): boolean {
  if (value.kind !== 'instance') return value.kind !== 'function';
  const { declaration } = value;
  return isInLibrary(declaration) && declaration.name !== unitOf(declaration).rules.root;
}

/** The type that a member belongs to, even if an extension declares it. */
export function ownerOf({ parent, flags }: Declaration): Declaration | undefined {
  if (!parent || (flags & Flag.local) !== 0) return undefined;
  if (parent.kind === 'file' || parent.kind === 'namespace') return undefined;
  const target = parent.kind === 'extension' ? typeOf(parent) : undefined;
  return target && 'declaration' in target ? target.declaration : parent;
}
