import { pinnedVersion } from '@codegenie/versions';
import { nameOf } from '../project';
import { pomAt, type Module } from './inheritance';

const MAX_NESTING = 32;

/** How the repository's modules relate to one another. */
export interface Reactor {
  /** The outermost POM that lists it, directly or through others. */
  rootOf(module: Module): Module | undefined;
  /** The module that a dependency means. Another version of a module is a published package. */
  find(from: Module, name: string, version: string | undefined): Module | undefined;
}

export function moduleName({ fill }: Module): string | null {
  return nameOf(fill('${project.groupId}'), fill('${project.artifactId}'));
}

export function moduleVersion({ fill }: Module): string | null {
  return fill('${project.version}') ?? null;
}

function rootsOf(modules: readonly Module[]): Map<Module, Module> {
  const listedBy = new Map<string | undefined, Module>();
  for (const module of modules)
    for (const relative of module.pom.modules)
      listedBy.set(pomAt(module.pom.file, relative), module);
  const roots = new Map<Module, Module>();
  for (const module of modules) {
    const chain = new Set([module]);
    for (const last of chain)
      if (chain.size < MAX_NESTING) chain.add(listedBy.get(last.pom.file) ?? last);
    const root = [...chain].at(-1);
    if (root && root !== module) roots.set(module, root);
  }
  return roots;
}

export function reactorOf(modules: readonly Module[]): Reactor {
  const roots = rootsOf(modules);
  const homeOf = (module: Module): string => (roots.get(module) ?? module).pom.file;
  const index = new Map<string, Module>();
  for (const module of modules.toReversed()) {
    const name = moduleName(module) ?? '';
    index.set(`${name}:${moduleVersion(module) ?? ''}`, module);
    index.set(`${homeOf(module)}\0${name}`, module);
  }
  return {
    rootOf: (module) => roots.get(module),
    find(from, name, range): Module | undefined {
      const sibling = index.get(`${homeOf(from)}\0${name}`);
      const version = pinnedVersion('maven', range);
      if (sibling && (version === null || (moduleVersion(sibling) ?? version) === version))
        return sibling;
      return version === null ? undefined : index.get(`${name}:${version}`);
    },
  };
}
