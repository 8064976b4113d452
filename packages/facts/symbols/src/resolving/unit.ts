// One file, unpacked.
import type { Role } from '@codegenie/probe-contract';
import { Flag, has, type Declaration } from '../model/declaration';
import type { Rules } from '../model/rules';
import type { Link } from '../stored/facts';
import type { Unpacked } from '../stored/unpack';
import type { Program } from './program';

export interface Unit extends Unpacked {
  readonly program: Program;
  /** Empty for a part of a language's library. */
  readonly file: string;
  readonly language: string;
  readonly role: Role;
  readonly rules: Rules;
  readonly root: Declaration;
  links(): readonly Link[];
  /** For each definition, its signature and its documentation. */
  descriptions(): readonly string[];
}

interface Children {
  readonly all: Declaration[];
  readonly byName: Map<string, Declaration[]>;
}

const NONE: readonly Declaration[] = [];
const units = new WeakMap<Declaration, Unit>();
const children = new WeakMap<Declaration, Children>();

export function register(unit: Unit): Unit {
  units.set(unit.root, unit);
  for (const one of unit.declarations) {
    if (!one.parent || has(one, Flag.local) || one.name === '') continue;
    const known: Children = children.get(one.parent) ?? { all: [], byName: new Map() };
    children.set(one.parent, known);
    known.all.push(one);
    if (has(one, Flag.hidden) || one.kind === 'extension') continue;
    if (!known.byName.get(one.name)?.push(one)) known.byName.set(one.name, [one]);
  }
  return unit;
}

export function unitOf(declaration: Declaration): Unit {
  let root = declaration;
  while (root.parent) root = root.parent;
  const unit = units.get(root);
  if (!unit) throw new Error(`${declaration.name} belongs to no file`);
  return unit;
}

export function isInLibrary(declaration: Declaration): boolean {
  return unitOf(declaration).file === '';
}

export function isSetAside({ role }: Pick<Unit, 'role'>): boolean {
  return role === 'fixture' || role === 'vendored';
}

export function childrenOf(owner: Declaration): readonly Declaration[] {
  return children.get(owner)?.all ?? NONE;
}

export function childrenNamed(owner: Declaration, name: string): readonly Declaration[] {
  return children.get(owner)?.byName.get(name) ?? NONE;
}
