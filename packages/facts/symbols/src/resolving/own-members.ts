// The members that a type declares, in any of its parts, and the constructors that it has.
import { isType, type Declaration } from '../model/declaration';
import { ancestorsOf, containersOf } from './hierarchy';
import { childrenNamed, childrenOf, unitOf } from './unit';
import { instanceOf, UNBOUND, type Bindings } from './value';

/** A Ruby module can be opened in thousands of files, so the members of a type with more parts are kept. */
const FEW_PARTS = 8;
const kept = new WeakMap<readonly Declaration[], Map<string, Declaration[]>>();

export function ownMembers(type: Declaration, name: string): Declaration[] {
  const containers = containersOf(type);
  // Most types that are asked are of one part, and lack the member.
  if (containers.length === 1 && containers[0] === type && childrenNamed(type, name).length === 0)
    return [];
  const find = (): Declaration[] =>
    containers.flatMap((container) =>
      childrenNamed(container, name).filter(({ kind }) => kind !== 'type_parameter'),
    );
  if (containers.length <= FEW_PARTS) return find();
  const byName = kept.get(containers) ?? new Map<string, Declaration[]>();
  const members = byName.get(name) ?? find();
  kept.set(containers, byName.set(name, members));
  return members;
}

/** A type's own constructors, or else those that it inherits. */
export function constructorsOf(
  type: Declaration,
  given: Bindings = UNBOUND,
): { declarations: Declaration[]; bindings: Bindings } {
  const inherits = !unitOf(type).rules.hasOverloads;
  if (!isType(type)) return { declarations: [], bindings: given };
  for (const ancestor of inherits
    ? ancestorsOf(instanceOf(type, given))
    : [instanceOf(type, given)]) {
    if (ancestor.kind !== 'instance') break;
    const declarations = containersOf(ancestor.declaration)
      .flatMap(childrenOf)
      .filter(({ kind }) => kind === 'constructor');
    if (declarations.length > 0) return { declarations, bindings: ancestor.bindings };
  }
  return { declarations: [], bindings: given };
}
