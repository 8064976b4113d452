// A specifier is a crate's name, or a path of modules that starts with `crate`, `self` or `super`.
import { cargoToml } from '@codegenie/lockfiles/rust/cargo-toml';
import type { Sources } from '../../language';
import { homesOf } from '../../manifests';
import { inRepository, NOT_FOUND, outside, type Resolution } from '../../resolution';
import type { Linker } from '../../symbols/symbol-language';
import { moduleTree, type Module } from '../module-tree';
import type { RustOutline } from '../outline';
import { readPackages } from '../packages';

const BUILT_IN = new Set(['std', 'core', 'alloc', 'proc_macro']);

function step(module: Module | undefined, name: string): Module | undefined {
  if (name === 'crate') return module?.root ?? module;
  if (name === 'super') return module?.parent;
  // With a file for each platform, it is left unknown, so that a use through it may be of any.
  if (module?.varying.has(name)) return undefined;
  return name === 'self' ? module : module?.children.get(name);
}

function resolve(specifier: string, from: Module | undefined): Resolution {
  const found = specifier.split('::').reduce(step, from);
  // An inline module has no file of its own, and is found by its name.
  if (from?.children.has(specifier) && found?.file === from.file) return NOT_FOUND;
  if (found) return inRepository(found.file);
  const crate = from?.owner?.crates.get(specifier);
  return crate ?? (BUILT_IN.has(specifier) ? outside(specifier) : NOT_FOUND);
}

export async function prepare(sources: Sources<RustOutline>): Promise<Linker> {
  const { byFile } = moduleTree(sources, await readPackages(sources.files, sources.warnings));
  const homes = await homesOf(sources.files, cargoToml, (manifest) => manifest.package?.name);
  return {
    homeOf: (name) => homes.get(name),
    link: (file, specifiers) => specifiers.map((one) => resolve(one, byFile.get(file))),
  };
}
