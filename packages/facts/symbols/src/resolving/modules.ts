// The members of a module or a namespace, through any re-exports.
import { posix } from 'node:path';
import { Flag, has, isCallable, OPENED_BY_MACRO, type Declaration } from '../model/declaration';
import { evaluate, typeOf } from './evaluate';
import { declared, isDeclared, MISSING, OPEN, other, suited, valueOf } from './meaning';
import type { Meaning, Wanted } from './meaning';
import { memberOf } from './members';
import { keyOf, nearestTo } from './namespaces';
import { internalTo, linkedWith } from './prototypes';
import { rebound } from './rebinding';
import { ifFound, type Found } from './scope-lookup';
import { childrenNamed, unitOf, type Unit } from './unit';
import { anyOf, lastPartOf, NOT_KNOWN, type Value } from './value';

/** The export that stands for the whole module, as `module.exports` does. */
export const WHOLE = '=';

export function moduleOf(unit: Unit, specifier: string): Value {
  const { program, rules } = unit;
  const link = unit.links().find((one) => one.specifier === specifier);
  const target = link?.target ?? null;
  if (target !== null) {
    if (rules.sharing !== 'folder') return { kind: 'module', path: target };
    const name = program.namespaces(rules).packageIn(target);
    return name === undefined
      ? NOT_KNOWN
      : { kind: 'namespace', key: keyOf({ file: `${target}/_`, rules }, name) };
  }
  // An import that leads nowhere may be of the repository's own code, by an alias that was not read.
  if (link?.package === null) return NOT_KNOWN;
  if (program.namespaces(rules).has(specifier)) return { kind: 'namespace', key: specifier };
  return { kind: 'outside', name: specifier, package: link?.package ?? null, reach: 'named' };
}

export function packageOfImport(unit: Unit, { type }: Declaration): string | undefined {
  const target = unit
    .links()
    .find(({ specifier }) => type?.op === 'module' && specifier === type.name)?.target;
  return typeof target === 'string'
    ? unit.program.namespaces(unit.rules).packageIn(target)
    : undefined;
}

export function pathFrom(unit: Unit, path: string): Value {
  if (path === '' || unit.program.namespaces(unit.rules).has(path))
    return { kind: 'namespace', key: path };
  return path
    .split('.')
    .reduce<Value>((value, name) => anyOf(memberOf(unit, value, name, 'type').map(valueOf)), {
      kind: 'namespace',
      key: '',
    });
}

/** As by `void shop::open() {}`. */
function definedOutside(unit: Unit, key: string, name: string): Declaration[] {
  const blocks = unit.program.namespaces(unit.rules).extensions(unit, lastPartOf(key));
  return blocks.flatMap((block) => {
    const members = childrenNamed(block, name);
    return members.length > 0 && typeOf(block).kind === 'namespace' ? members : [];
  });
}

/** With `isFlat`, the namespaces inside it are not among its members. */
export function inNamespace(
  unit: Unit,
  key: string,
  name: string,
  wanted: Wanted,
  isFlat = false,
): readonly Meaning[] {
  const namespaces = unit.program.namespaces(unit.rules);
  const { hasPrototypes = false } = unit.rules;
  const internal = hasPrototypes ? internalTo(unit, key, name) : [];
  const offered = namespaces.shared(key, name);
  const shared = suited(internal.length > 0 ? [...internal, ...offered] : offered, wanted);
  const all =
    hasPrototypes && shared.length > 0
      ? linkedWith(unit, [...shared, ...definedOutside(unit, key, name)])
      : shared;
  if (all.length > 0) {
    // In one folder, namesakes are variants for different builds.
    const isOne =
      unit.rules.sharing === 'folder' ||
      (hasPrototypes && all.some((one) => has(one, Flag.abstract))) ||
      all.every(
        (one) =>
          has(one, Flag.open) ||
          (unit.rules.hasOverloads && isCallable(one) && one.kind !== 'macro'),
      );
    const near = isOne ? all : nearestTo(unit.file, all);
    return declared(near, wanted, { isSure: isOne || new Set(near.map(unitOf)).size === 1 });
  }
  // A file can import from what it keeps to itself.
  const own = unit.root.name === key ? childrenNamed(unit.root, name) : [];
  const hidden = own.filter((one) => has(one, Flag.private));
  if (hidden.length > 0) return declared(suited(hidden, wanted), wanted);
  const inner = key === '' ? name : `${key}.${name}`;
  if (!isFlat && namespaces.has(inner)) return other({ kind: 'namespace', key: inner });
  const [root = '', ...below] = key.split('.');
  if (hasPrototypes && root !== '' && namespaces.sharing(root, OPENED_BY_MACRO).length > 0) {
    const found = inNamespace(unit, below.join('.'), name, wanted, isFlat);
    return found.some((one) => !isDeclared(one) && one.value.kind === 'outside') ? OPEN : found;
  }
  // A macro can put a name into one of the repository's namespaces.
  if (hasPrototypes && root !== '' && !namespaces.isStandard(root)) return OPEN;
  return other({
    kind: 'outside',
    name: inner.replace(/^.*\0/, ''),
    package: null,
    reach: 'named',
  });
}

function submoduleOf(unit: Unit, path: string, name: string): readonly Meaning[] | undefined {
  const { submodules = [] } = unit.rules;
  const isFile = unit.program.sourceAt(path) !== undefined;
  if (isFile && !submodules.some((ending) => ending.includes('/') && `/${path}`.endsWith(ending)))
    return undefined;
  const stem = posix.join(isFile ? posix.dirname(path) : path, name);
  const ending = submodules.find((one) => unit.program.sourceAt(stem + one));
  if (ending !== undefined) return other({ kind: 'module', path: stem + ending });
  const isFolder =
    submodules.length > 0 && unit.program.sources.some(({ file }) => file.startsWith(`${stem}/`));
  return isFolder ? other({ kind: 'module', path: stem }) : undefined;
}

function sharedBy(module: Declaration, name: string): Declaration[] {
  return childrenNamed(module, name).filter((one) => has(one, Flag.shared));
}

/** What a module is when it is called, or taken as one value. */
export function wholeOf(unit: Unit, path: string): Value {
  const module = unit.program.sourceAt(path)?.load();
  const whole = module ? sharedBy(module.root, WHOLE) : [];
  return whole.length > 0 ? anyOf(declared(whole, 'value').map(valueOf)) : NOT_KNOWN;
}

/** As with `#[cfg(unix)] pub use unix::*;` and `#[cfg(windows)] pub use windows::*;`. */
function rivalsAfter(
  first: Declaration,
  opened: ReadonlySet<Declaration>,
  name: string,
  wanted: Wanted,
): Meaning[] {
  const all = [...opened];
  return all.slice(all.indexOf(first) + 1).flatMap((module) => {
    const offered = sharedBy(module, name).filter((one) => has(one, Flag.exported));
    return declared(suited(offered, wanted), wanted);
  });
}

/** The root of a file, or a module that is written inside one. */
function moduleBehind({ program }: Unit, value: Value): Declaration | undefined {
  if (value.kind === 'module') return program.sourceAt(value.path)?.load().root;
  return value.kind === 'type' && value.declaration.kind === 'module'
    ? value.declaration
    : undefined;
}

/** Looks through each `export *`, and each module only once, since they can form a circle. */
function exportedBy(
  module: Declaration,
  name: string,
  wanted: Wanted,
): readonly Meaning[] | undefined {
  const modules = new Set([module]);
  const elsewhere: Meaning[] = [];
  for (const one of modules) {
    const unit = unitOf(one);
    const isOpened = name !== 'default' && name !== WHOLE;
    const last = isOpened ? rebound(one, sharedBy(one, name), name, wanted) : undefined;
    if (last) return last;
    const own = declared(suited(sharedBy(one, name), wanted), wanted);
    if (own.some(({ kind }) => kind !== 'missing'))
      return one !== module && unit.rules.hasConditionalImports
        ? [...own, ...rivalsAfter(one, modules, name, wanted)]
        : own;
    for (const star of isOpened ? sharedBy(one, '*') : []) {
      const value = typeOf(star);
      const next = moduleBehind(unit, value);
      if (next) modules.add(next);
      else elsewhere.push(...memberOf(unit, value, name, wanted));
    }
  }
  const found = elsewhere.filter(isDeclared);
  return found.length > 0 ? found : elsewhere.length > 0 ? elsewhere : undefined;
}

/** As by `pub mod prelude { pub use crate::shop::*; }`. */
export function passedOnBy(inline: Declaration, name: string, wanted: Wanted): Found {
  if (inline.kind !== 'module' || sharedBy(inline, '*').length === 0) return undefined;
  return ifFound(exportedBy(inline, name, wanted) ?? MISSING);
}

export function inModule(
  unit: Unit,
  path: string,
  name: string,
  wanted: Wanted,
): readonly Meaning[] {
  const module = unit.program.sourceAt(path)?.load();
  const exported = module && exportedBy(module.root, name, wanted);
  if (exported?.some(isDeclared)) return exported;
  const found = submoduleOf(unit, path, name) ?? exported;
  if (found) return found;
  const whole = module ? sharedBy(module.root, WHOLE) : [];
  if (name === 'default' || name === WHOLE)
    return whole.length > 0 ? declared(whole, wanted) : other({ kind: 'module', path });
  const [{ type } = { type: undefined }] = whole;
  if (!module || !type) return MISSING;
  const inWhole = (): readonly Meaning[] => memberOf(module, evaluate(module, type), name, wanted);
  return unit.program.evaluation.once(`whole ${name} ${wanted}`, module, inWhole, MISSING);
}
