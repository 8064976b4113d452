import {
  cargoToml,
  type CargoDependency,
  type CargoToml,
} from '@codegenie/lockfiles/rust/cargo-toml';
import { posix } from 'node:path';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { foldersAround, pathIn } from '../folders';
import { readManifests } from '../manifests';
import { inRepository, outside, type Resolution } from '../resolution';

export interface CargoPackage {
  readonly folder: string;
  readonly library: string;
  readonly targets: readonly string[];
  /** By the name that code uses. A target is the root file of a library in the repository. */
  readonly crates: ReadonlyMap<string, Resolution>;
}

/** By folder. */
type Manifests = ReadonlyMap<string, CargoToml>;

function crateName(name: string): string {
  return name.replaceAll('-', '_');
}

function workspaceOf(folder: string, manifests: Manifests): string {
  const stated = manifests.get(folder)?.package?.root;
  if (stated) return pathIn(folder, stated);
  const around = foldersAround(pathIn(folder, 'Cargo.toml'));
  return around.find((candidate) => manifests.get(candidate)?.workspace) ?? folder;
}

function cratesOf(folder: string, manifests: Manifests): [string, Resolution][] {
  const root = workspaceOf(folder, manifests);
  const byName = (rows: readonly CargoDependency[]): Map<string, CargoDependency> =>
    new Map(rows.map((row) => [row.label, row]));
  const shared = byName(manifests.get(root)?.workspace?.dependencies ?? []);
  const patches = byName(manifests.get(root)?.patches ?? []);
  return (manifests.get(folder)?.dependencies ?? []).map((own) => {
    const stated = (own.isInherited ? shared.get(own.label) : own) ?? own;
    const { name } = stated;
    const path = stated.path ?? patches.get(name)?.path;
    const home = path ? pathIn(own.path ? folder : root, path) : '';
    const library = manifests.get(home)?.library;
    // A library's own name wins over its package's, unless the dependency is renamed.
    const used = stated.isRenamed ? own.label : (library?.name ?? own.label);
    return [crateName(used), library ? inRepository(pathIn(home, library.path)) : outside(name)];
  });
}

/** By folder. */
export async function readPackages(
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<Map<string, CargoPackage>> {
  const read = await readManifests(files, cargoToml, warnings);
  const manifests = new Map(Array.from(read, ([path, found]) => [posix.dirname(path), found]));
  const packages = new Map<string, CargoPackage>();
  for (const [folder, { package: crate, library: stated, targets }] of manifests) {
    if (crate === null) continue;
    const library = pathIn(folder, stated.path);
    const crates = new Map(cratesOf(folder, manifests));
    const own = crateName(stated.name ?? crate.name);
    if (files.has(library) && !crates.has(own)) crates.set(own, inRepository(library));
    const roots = targets.map((path) => pathIn(folder, path));
    packages.set(folder, { folder, library, targets: roots, crates });
  }
  return packages;
}
