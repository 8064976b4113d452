import { depthOf, sortedBy } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { ImportRow } from '../facts';
import { foldersAround, pathIn } from '../folders';
import type { Sources } from '../language';
import { inRepository } from '../resolution';
import type { RustOutline, Scope } from './outline';
import type { CargoPackage } from './packages';

export interface Module {
  readonly file: string;
  /** Where the files of its child modules are. */
  readonly folder: string;
  readonly parent: Module | undefined;
  /** The root of its crate, unless it is that root. */
  readonly root: Module | undefined;
  readonly owner: CargoPackage | undefined;
  readonly scope: Scope;
  readonly children: Map<string, Module>;
  /** The children that have a file for each platform or feature. `children` has the first. */
  readonly varying: Set<string>;
}

export interface ModuleTree {
  readonly modules: Module[];
  /** A file that several crates declare belongs to the first. */
  readonly byFile: Map<string, Module>;
  /** One for each `mod name;`. */
  readonly rows: ImportRow[];
}

interface Growing extends ModuleTree, Sources<RustOutline> {
  readonly byFolder: Map<string, Module>;
  /** The folders that each inline module was given. */
  readonly placed: Map<Scope, Set<string>>;
}

type Declaration = Scope['modules'][number];
type Placement = Pick<Module, 'file' | 'folder' | 'parent' | 'owner'>;

/** Nested inline modules with a folder for each platform would otherwise multiply without end. */
const MOST_FOLDERS = 16;
const EMPTY: Scope = { modules: [], uses: [], items: [] };
const DISCOVERED = /^(?:src\/main|(?:src\/bin|tests|examples|benches)\/[^/]+(?:\/main)?)\.rs$/;

function add(tree: Growing, placement: Placement, inline?: Scope): Module {
  const { file, folder, parent } = placement;
  const known = inline ? undefined : tree.byFile.get(file);
  if (known) return known;
  const scope = inline ?? tree.shared.get(file) ?? EMPTY;
  const module: Module = {
    ...placement,
    root: parent?.root ?? parent,
    scope,
    children: new Map(),
    varying: new Set(),
  };
  tree.modules.push(module);
  if (!inline) tree.byFile.set(file, module);
  if (!tree.byFolder.has(folder)) tree.byFolder.set(folder, module);
  return module;
}

/** An inline module may have a folder for each platform, and every one counts. */
function addInline(
  tree: Growing,
  parent: Module,
  body: Scope,
  folders: string[],
): Module | undefined {
  const placed = tree.placed.get(body) ?? new Set<string>();
  tree.placed.set(body, placed);
  const added: Module[] = [];
  for (const folder of folders) {
    if (placed.has(folder) || placed.size === MOST_FOLDERS) continue;
    placed.add(folder);
    added.push(add(tree, { file: parent.file, folder, parent, owner: parent.owner }, body));
  }
  return added[0];
}

function declare(tree: Growing, parent: Module, declaration: Declaration): Module | undefined {
  const { name, paths, line, body } = declaration;
  const { file, owner } = parent;
  // Outside inline modules, `#[path]` starts from the folder that holds the file.
  const base = tree.byFile.get(file) === parent ? posix.dirname(file) : parent.folder;
  const stated = paths.map((path) => pathIn(base, path));
  const usual = pathIn(parent.folder, name);
  if (body) return addInline(tree, parent, body, stated.length > 0 ? stated : [usual]);
  const existing = (all: string[]): string[] => [...new Set(all)].filter((p) => tree.files.has(p));
  const targets = existing(stated.length > 0 ? stated : [`${usual}.rs`, `${usual}/mod.rs`]);
  for (const target of targets.length > 0 ? targets : [undefined])
    tree.rows.push({ file, line, specifier: name, kind: 'static', ...inRepository(target) });
  return targets.map((target) => {
    const folder = stated.length > 0 ? posix.dirname(target) : usual;
    return add(tree, { file: target, folder, parent, owner });
  })[0];
}

/** Adds a file and everything that it declares. */
function grow(tree: Growing, placement: Placement): Module {
  let next = tree.modules.length;
  const first = add(tree, placement);
  for (let module; (module = tree.modules[next]); next += 1) {
    for (const declaration of module.scope.modules) {
      const child = declare(tree, module, declaration);
      const { name, paths } = declaration;
      const known = module.children.get(name);
      if (child && !known) module.children.set(name, child);
      if (paths.length > 1 || (child && known && child !== known)) module.varying.add(name);
    }
  }
  return first;
}

/** A file that nothing is seen to declare, perhaps because a macro does, goes by its path. */
function adopt(tree: Growing, file: string, owner: CargoPackage | undefined): void {
  const folder = file.replace(/(?:\/mod)?\.rs$/, '');
  const isRoot = /(?:^|\/)(?:lib|main)\.rs$/.test(file);
  const parent = isRoot ? undefined : tree.byFolder.get(posix.dirname(folder));
  const module = grow(tree, { file, folder: parent ? folder : posix.dirname(file), parent, owner });
  const name = posix.basename(folder);
  if (parent && !parent.children.has(name)) parent.children.set(name, module);
}

export function moduleTree(
  sources: Sources<RustOutline>,
  packages: ReadonlyMap<string, CargoPackage>,
): ModuleTree {
  const tree: Growing = {
    ...sources,
    modules: [],
    byFile: new Map(),
    byFolder: new Map(),
    placed: new Map(),
    rows: [],
  };
  const plant = (file: string, owner: CargoPackage): void => {
    if (sources.shared.has(file))
      grow(tree, { file, folder: posix.dirname(file), parent: undefined, owner });
  };
  for (const owner of packages.values()) plant(owner.library, owner);
  for (const owner of packages.values()) for (const file of owner.targets) plant(file, owner);
  const owned = Array.from(sources.shared.keys(), (file) => ({
    file,
    owner: packages.get(foldersAround(file).find((folder) => packages.has(folder)) ?? ''),
  }));
  for (const { file, owner } of owned)
    if (owner && DISCOVERED.test(file.slice(owner.folder === '.' ? 0 : owner.folder.length + 1)))
      plant(file, owner);
  const parentsFirst = sortedBy(owned, ({ file }) => [
    depthOf(file),
    Number(!/(?:^|\/)(?:lib|main|mod)\.rs$/.test(file)),
  ]);
  for (const { file, owner } of parentsFirst) if (!tree.byFile.has(file)) adopt(tree, file, owner);
  return tree;
}
