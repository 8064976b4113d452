// What a field of no stated type holds, once subclasses and other code have assigned to it.
import { Flag, has, type Declaration } from '../model/declaration';
import { ASSIGNED, listOf, OVERRIDDEN } from '../stored/pack';
import { descendantsOf } from './descendants';
import { evaluate, typeOf } from './evaluate';
import { asAncestor } from './hierarchy';
import { valueOfDeclaration, type Declared } from './meaning';
import { WHOLE } from './modules';
import { overriddenBy } from './overriding';
import { namesOfMember } from './symbol-keys';
import { childrenNamed, isInLibrary, unitOf } from './unit';
import {
  alternativesOf,
  anyOf,
  instanceOf,
  isVague,
  NOT_KNOWN,
  substitute,
  type Value,
} from './value';

/** Opening this many costs less than finding out whether they matter. */
const FEW_FILES = 3;

function isKindOf(type: Declaration, above: Declaration): boolean {
  return asAncestor(instanceOf(type), above) !== undefined;
}

/** Whether one object can be both this receiver and a value of `holder`. */
function mayBe(receiver: Value, holder: Declaration): boolean {
  if (receiver.kind === 'module')
    return holder.kind === 'file' && receiver.path === unitOf(holder).file;
  if (!('declaration' in receiver) || holder.kind === 'file') return false;
  return isKindOf(receiver.declaration, holder) || isKindOf(holder, receiver.declaration);
}

function isOurs(value: Value): boolean {
  return 'declaration' in value && !isInLibrary(value.declaration);
}

function givenBy(
  assignment: Declaration,
  field: Declaration,
  holder: Declaration,
): readonly Value[] {
  const unit = unitOf(assignment);
  const receivers = assignment.supertypes.flatMap((term) => alternativesOf(evaluate(unit, term)));
  const isForHolder = receivers.some((one) => mayBe(one, holder));
  if (!isForHolder && !receivers.some(isVague)) return [];
  const values = alternativesOf(typeOf(assignment)).filter(
    (one) => !isCoveredBy(typeOf(field), one),
  );
  if (isForHolder) return values;
  // Only the name is shared, which says too little unless the value's type is known.
  return values
    .filter(isOurs)
    .flatMap((one) => (one.kind === 'instance' ? { ...one, isGuess: true } : [one, NOT_KNOWN]));
}

/** A call on a subtype is already listed, as one that may be dispatched. */
function isCoveredBy(own: Value, value: Value): boolean {
  if (value.kind !== 'instance' || !isOurs(value)) return false;
  return alternativesOf(own).some(
    (one) => one.kind === 'instance' && isKindOf(value.declaration, one.declaration),
  );
}

/** A default export can be extended under any name. */
function isConfinedToFile(type: Declaration): boolean {
  const { program, root } = unitOf(type);
  if ([WHOLE, 'default'].some((name) => childrenNamed(root, name).length > 0)) return false;
  const isOnlyHere = ({ name }: Declaration): boolean =>
    name !== '' && program.naming(name).length === 1;
  return isOnlyHere(type) && descendantsOf(type).every(isOnlyHere);
}

/** A name such as `client` is set by the classes of many files, and most classes have no heir in any. */
function madeByHeirs(holder: Declaration, name: string): readonly Declaration[] {
  const { program, rules, declarations } = unitOf(holder);
  const namespaces = program.namespaces(rules);
  if (holder.kind === 'file') return [];
  const all =
    namespaces.sharing(OVERRIDDEN, name).length > FEW_FILES && isConfinedToFile(holder)
      ? declarations.filter((one) => one.name === name && listOf(one) === OVERRIDDEN)
      : namespaces.assignments(OVERRIDDEN, name);
  return all.filter(
    ({ supertypes: [heir] }) => heir?.op === 'self' && isKindOf(heir.declaration, holder),
  );
}

function reassignedTo(field: Declaration, holder: Declaration): Value[] {
  const { program, rules } = unitOf(field);
  const inherited = has(field, Flag.late) ? overriddenBy(field) : [];
  const assignments = namesOfMember(program, field.name).flatMap((name) => [
    ...madeByHeirs(holder, name),
    ...program.namespaces(rules).assignments(ASSIGNED, name),
  ]);
  return [
    ...inherited
      .map((one) => valueOfDeclaration(one))
      .filter((one) => !isCoveredBy(typeOf(field), one)),
    ...assignments.flatMap((one) => givenBy(one, field, holder)),
  ];
}

/** `own` is what the field is given where it is declared. The rest is what it is read from. */
export function withReassigned(
  field: Declaration,
  own: Value,
  { receiver, bindings }: Declared,
): Value {
  const { program } = unitOf(field);
  const holder = receiver && 'declaration' in receiver ? receiver.declaration : field.parent;
  const isOpen = own.kind === 'nothing' || alternativesOf(own).some(isVague);
  if (!holder || program.isShallow || isOpen) return own;
  const byHolder = program.evaluation.table<Map<Declaration, Value[]>>('reassigned');
  const known = byHolder.get(field) ?? new Map<Declaration, Value[]>();
  byHolder.set(field, known);
  // Each assignment reads other fields, and following theirs too would open the whole repository.
  const others = known.get(holder) ?? program.shallowly(() => reassignedTo(field, holder));
  known.set(holder, others);
  return others.length > 0 ? anyOf([own, ...others.map((one) => substitute(one, bindings))]) : own;
}
