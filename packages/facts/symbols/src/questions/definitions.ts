// Finds definitions, and says what they are.
import type { Role } from '@codegenie/probe-contract';
import { posix } from 'node:path';
import {
  Flag,
  has,
  isCallable,
  isDefinition,
  isType,
  type Declaration,
} from '../model/declaration';
import { typeOf } from '../resolving/evaluate';
import { containersOf, ownerOf } from '../resolving/hierarchy';
import { overrides } from '../resolving/overriding';
import type { Program } from '../resolving/program';
import { ownsItsName } from '../resolving/prototypes';
import { isSetAside, unitOf, type Unit } from '../resolving/unit';
import { fieldBehind } from './generated';

export type Definition = {
  readonly name: string;
  /** With its package or namespace, and the definitions around it. */
  readonly qualified_name: string;
  readonly kind: string;
  readonly file: string;
  /** That of its name. */
  readonly line: number;
  readonly first_line: number;
  readonly last_line: number;
  readonly signature: string;
  /** Its first line, or `''`. */
  readonly documentation: string;
  readonly exported: boolean;
  readonly language: string;
  readonly role: Role;
};

/** A component or a nameless default export goes by its file's name. */
const DEFAULT = 'default';

const positions = new WeakMap<Unit, Map<Declaration, number>>();

function stemOf(file: string): string {
  return posix.parse(file).name;
}

function shownName(declaration: Declaration): string {
  const isDefault = declaration.name === DEFAULT && declaration.parent?.kind === 'file';
  return isDefault ? stemOf(unitOf(declaration).file) : declaration.name;
}

export function qualifiedNameOf(declaration: Declaration): string {
  const parts: string[] = [];
  for (let at: Declaration | undefined = declaration; at; at = at.parent) {
    // `void Cart::add() {}` leaves out what is around `Cart`.
    const owner =
      at.kind === 'extension' && unitOf(at).rules.hasPrototypes ? typeOf(at) : undefined;
    if (owner?.kind === 'instance') return [qualifiedNameOf(owner.declaration), ...parts].join('.');
    if (owner?.kind === 'namespace') return [owner.key, ...parts].join('.');
    if (at.name !== '' && at.name !== '*') parts.unshift(shownName(at));
    // A test's title is a sentence already.
    if (at === declaration && has(at, Flag.test) && has(at, Flag.hidden)) break;
  }
  return parts.join('.');
}

export function definitionsIn(unit: Unit): Declaration[] {
  return unit.declarations.filter(isDefinition);
}

function kindOf(declaration: Declaration): string {
  if (has(declaration, Flag.test)) return 'test';
  if (has(declaration, Flag.accessor)) return 'property';
  if (declaration.kind === 'mixin') return 'module';
  return declaration.kind === 'object' ? 'variable' : declaration.kind;
}

export function describe(declaration: Declaration): Definition {
  const unit = unitOf(declaration);
  const known = positions.get(unit) ?? new Map(definitionsIn(unit).map((one, at) => [one, at]));
  positions.set(unit, known);
  const at = 2 * (known.get(declaration) ?? -1);
  return {
    name: shownName(declaration),
    qualified_name: qualifiedNameOf(declaration),
    kind: kindOf(declaration),
    file: unit.file,
    line: declaration.line,
    first_line: declaration.firstLine,
    last_line: declaration.lastLine,
    signature: unit.descriptions()[at] ?? '',
    documentation: unit.descriptions()[at + 1] ?? '',
    exported: has(declaration, Flag.exported),
    language: unit.language,
    role: unit.role,
  };
}

/** The nearest definition around a place, or none at the top of a file. */
export function holderOf(scope: Declaration): Declaration | undefined {
  let at: Declaration | undefined = scope;
  while (at && !isDefinition(at)) at = at.parent;
  return at;
}

/** Its definitions, and the methods that a tool generates. */
function allNamed(program: Program, name: string, file?: string): Declaration[] {
  const sources =
    file === undefined ? program.defining(name) : [program.sourceAt(file) ?? []].flat();
  return sources.flatMap((source) => source.load().declarations.filter((one) => one.name === name));
}

export function declarationsNamed(program: Program, name: string, file?: string): Declaration[] {
  return allNamed(program, name, file).filter(isDefinition);
}

/** Whether this is the end of its qualified name, with its module's path before that. */
export function goesBy(declaration: Declaration, dotted: string): boolean {
  const { file, rules } = unitOf(declaration);
  const module =
    rules.sharing === 'module' ? file.replace(/(?:\/(?:index|__init__|mod))?\.\w+$/, '') : '';
  return `.${module.replaceAll('/', '.')}.${qualifiedNameOf(declaration)}`.endsWith(`.${dotted}`);
}

/** As in `LABELS.save`, or in `Card.Header = Header`. */
function isKey(declaration: Declaration): boolean {
  const { kind, parent } = declaration;
  const isOfFunction = parent?.kind === 'function' && has(declaration, Flag.static);
  return kind === 'field' && (parent?.kind === 'constant' || isOfFunction);
}

/** A name means those that yield only if it means nothing else. */
function withoutYielding(all: Declaration[], yields: (one: Declaration) => boolean): Declaration[] {
  return all.every(yields) ? all : all.filter((one) => !yields(one));
}

/** Takes `name` or `Type.name`, also as `Type::name`, `Type#name` or `Space\Type`. With `file`, no other is searched. */
export function findNamed(program: Program, typed: string, file?: string): Declaration[] {
  const dotted = typed
    .replace(/\(\)$/, '')
    .replace(/::|\\|->|(?<=\w)#(?=\w)/g, '.')
    .replace(/^\./, '');
  const last = dotted.slice(dotted.lastIndexOf('.') + 1);
  const defaults = program.sources
    .filter((one) => one.file.includes(last) && [last, dotted].includes(stemOf(one.file)))
    .filter((one) => file === undefined || one.file === file)
    .flatMap((source) => definitionsIn(source.load()).filter(({ name }) => name === DEFAULT));
  const isMeant = (one: Declaration): boolean => goesBy(one, dotted);
  const named = allNamed(program, last, file);
  const fields = named
    .filter((one) => has(one, Flag.generated) && isMeant(one))
    .flatMap((method) => fieldBehind(method) ?? []);
  // In `export default memo(Card)`, the file's name means `Card` itself.
  const homes = new Set(
    named.filter((one) => isDefinition(one) && !one.parent?.parent).map(unitOf),
  );
  const nameless = defaults.filter((one) => !homes.has(unitOf(one)));
  const written = [...named.filter(isDefinition), ...nameless].filter(isMeant);
  const all = [...new Set([...written, ...fields])];
  const own = withoutYielding(all, (one) => isSetAside(unitOf(one)));
  const found = withoutYielding(own, isKey);
  // Whoever names a class does not mean its constructors.
  const meant = found.filter(
    (one) => one.kind !== 'constructor' || !found.some((type) => type === one.parent),
  );
  // Nor the tests that have it as their title.
  const untitled = meant.filter((one) => !has(one, Flag.test) || !has(one, Flag.hidden));
  if (untitled.length > 0 && untitled.length < meant.length) return untitled;
  return typed === last
    ? meant
    : [...new Set([...declarationsNamed(program, typed, file), ...meant])];
}

/** As in `const User = z.object(…)` and `type User = z.infer<typeof User>`. */
function isTypeBesideValue(type: Declaration, value: Declaration): boolean {
  return (
    /^(?:type|interface)$/.test(type.kind) &&
    /^(?:constant|variable)$/.test(value.kind) &&
    unitOf(type).rules.family === 'javascript'
  );
}

function isVariantOf(a: Declaration, b: Declaration): boolean {
  const ofA = unitOf(a);
  const ofB = unitOf(b);
  if (a.name !== b.name || ofA.rules !== ofB.rules) return false;
  if (isType(a) && containersOf(a).includes(b)) return true;
  if (isTypeBesideValue(a, b) || isTypeBesideValue(b, a)) return false;
  if (isCallable(a) !== isCallable(b) || has(a, Flag.hidden) !== has(b, Flag.hidden)) return false;
  if (ofA.rules.hasPrototypes) {
    const isLinked = ofA === ofB || [a, b].every((one) => has(one, Flag.shared) || ownerOf(one));
    const isRepeated =
      has(a, Flag.abstract) ||
      has(b, Flag.abstract) ||
      (ofA === ofB && a.kind === b.kind && ['macro', 'constant'].includes(a.kind));
    const isAlike = overrides(a, b) || [a, b].some(ownsItsName);
    return isLinked && isRepeated && qualifiedNameOf(a) === qualifiedNameOf(b) && isAlike;
  }
  if (ofA.rules.hasOverloads) {
    const isPrototype = has(a, Flag.abstract) !== has(b, Flag.abstract);
    return isPrototype && qualifiedNameOf(a) === qualifiedNameOf(b) && overrides(a, b);
  }
  if (has(a, Flag.static) !== has(b, Flag.static) || has(a, Flag.test)) return false;
  // Each implements an interface of its own.
  if (
    a.parent !== b.parent &&
    [a, b].some(({ parent }) => parent?.kind === 'extension' && parent.supertypes.length > 0)
  )
    return false;
  const isOneFolder =
    ofA.rules.sharing === 'folder' && posix.dirname(ofA.file) === posix.dirname(ofB.file);
  if (isOneFolder) return qualifiedNameOf(a) === qualifiedNameOf(b) && !has(a, Flag.local);
  return a.parent === b.parent || (ownerOf(a) !== undefined && ownerOf(a) === ownerOf(b));
}

/** One for each group that is one definition to its users, such as a function and its signatures. */
export function distinct(declarations: readonly Declaration[]): Declaration[] {
  const groups = new Map<string, Declaration[]>();
  for (const one of declarations) {
    const key = qualifiedNameOf(one);
    const kept = groups.get(key) ?? [];
    groups.set(key, kept);
    const at = kept.findIndex((other) => isVariantOf(other, one));
    const same = kept[at];
    if (!same) kept.push(one);
    else if (has(same, Flag.abstract) && !has(one, Flag.abstract)) kept[at] = one;
  }
  const kept = new Set([...groups.values()].flat());
  return declarations.filter((one) => kept.has(one));
}
