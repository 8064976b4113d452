import { readEach } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { foldersAround, pathIn } from '../folders';
import { inRepository, outside, type Resolution } from '../resolution';
import { manifest, type Dependency, type Manifest } from './manifest';

export interface CargoPackage {
  readonly folder: string;
  readonly library: string;
  readonly targets: readonly string[];
  /** By the name that code uses. A target is the root file of a library in the repository. */
  readonly crates: ReadonlyMap<string, Resolution>;
}

/** By folder. */
type Manifests = ReadonlyMap<string, Manifest>;

function crateName(name: string): string {
  return name.replaceAll('-', '_');
}

function workspaceOf(folder: string, manifests: Manifests): string {
  const stated = manifests.get(folder)?.workspace;
  if (stated) return pathIn(folder, stated);
  const around = foldersAround(pathIn(folder, 'Cargo.toml'));
  return around.find((candidate) => manifests.get(candidate)?.shared) ?? folder;
}

function cratesOf(folder: string, manifests: Manifests): [string, Resolution][] {
  const root = workspaceOf(folder, manifests);
  const byName = (rows: readonly Dependency[]): Map<string, Dependency> =>
    new Map(rows.map((row) => [row.name, row]));
  const shared = byName(manifests.get(root)?.shared ?? []);
  const patches = byName(manifests.get(root)?.patches ?? []);
  return (manifests.get(folder)?.dependencies ?? []).map((own) => {
    const stated = (own.isInherited ? shared.get(own.name) : own) ?? own;
    const name = stated.package ?? stated.name;
    const path = stated.path ?? patches.get(name)?.path;
    const home = path ? pathIn(own.path ? folder : root, path) : '';
    const library = manifests.get(home)?.library;
    // A library's own name wins over its package's, unless the dependency is renamed.
    const used = stated.package === null ? (library?.name ?? own.name) : own.name;
    return [crateName(used), library ? inRepository(pathIn(home, library.path)) : outside(name)];
  });
}

/** By folder. */
export async function readPackages(
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<Map<string, CargoPackage>> {
  const paths = files
    .list('**/Cargo.toml')
    .filter((path) => !['fixture', 'vendored'].includes(files.roleOf(path)));
  const read = await readEach(files, paths, manifest, warnings);
  const manifests = new Map(Array.from(read, ([path, found]) => [posix.dirname(path), found]));
  const packages = new Map<string, CargoPackage>();
  for (const [folder, { name, library: stated, targets }] of manifests) {
    if (name === null) continue;
    const [library, crates] = [pathIn(folder, stated.path), new Map(cratesOf(folder, manifests))];
    const own = crateName(stated.name ?? name);
    if (files.has(library) && !crates.has(own)) crates.set(own, inRepository(library));
    const roots = targets.map((path) => pathIn(folder, path));
    packages.set(folder, { folder, library, targets: roots, crates });
  }
  return packages;
}
