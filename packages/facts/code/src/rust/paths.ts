import { inRepository, NOT_FOUND, outside, type Resolution } from '../resolution';
import type { Module, ModuleTree } from './module-tree';

/** A module, or where a path ended before it reached one. */
type Place = Module | Resolution;

interface Names {
  readonly items: ReadonlySet<string>;
  readonly imported: ReadonlyMap<string, readonly string[]>;
  readonly globs: readonly (readonly string[])[];
  /** Null while a name is being looked up, which ends cycles, and if it is not there. */
  readonly known: Map<string, Place | null>;
}

const BUILT_IN = new Set(['std', 'core', 'alloc', 'proc_macro', 'test']);
const MOST_HOPS = 16;
const MOST_GLOBS = 32;

function namesIn({ scope }: Module): Names {
  const leaves = scope.uses.flatMap((use) => use.leaves);
  return {
    items: new Set([...scope.items, ...scope.modules.map(({ name }) => name)]),
    imported: new Map(leaves.toReversed().map(({ name, path }) => [name, path])),
    globs: leaves.flatMap(({ name, path }) => (name === '*' ? [path] : [])).slice(0, MOST_GLOBS),
    known: new Map(),
  };
}

/** Gives the file of the last module on a path. What that module re-exports is not followed. */
export function pathResolver(
  tree: ModuleTree,
): (path: readonly string[], from: Module) => Resolution {
  const namesOf = new Map(tree.modules.map((module) => [module, namesIn(module)]));

  function crateNamed(name: string, { owner }: Module): Place | undefined {
    const found = owner?.crates.get(name) ?? (BUILT_IN.has(name) ? outside(name) : undefined);
    return found?.target ? (tree.byFile.get(found.target) ?? NOT_FOUND) : found;
  }

  /** A name that the module declares or imports. */
  function inScope(name: string, module: Module, hops: number): Place | undefined {
    const names = namesOf.get(module);
    const child = module.children.get(name);
    if (child || !names || hops > MOST_HOPS) return child;
    if (names.known.has(name)) return names.known.get(name) ?? undefined;
    names.known.set(name, null);
    const path = names.imported.get(name);
    let found = path && path[0] !== name ? follow(path, module, hops + 1) : undefined;
    if (names.items.has(name)) found ??= inRepository(module.file);
    for (const glob of found ? [] : names.globs) {
      const source = glob[0] === name ? NOT_FOUND : follow(glob, module, hops + 1);
      if ('scope' in source) found ??= inScope(name, source, hops + 1);
    }
    names.known.set(name, found ?? null);
    return found;
  }

  function startOf(name: string, from: Module, isGlobal: boolean, hops: number): Place {
    const root = from.root ?? from;
    if (name === 'crate') return root;
    if (name === 'self') return from;
    if (name === 'super') return from.parent ?? NOT_FOUND;
    return (
      (isGlobal ? undefined : from.children.get(name)) ??
      crateNamed(name, from) ??
      (isGlobal ? undefined : inScope(name, from, hops)) ??
      // The 2015 edition starts at the root, and `extern crate a as b` there names a crate for all.
      inScope(name, root, hops) ??
      (/^\p{Lu}/u.test(name) ? NOT_FOUND : outside(name))
    );
  }

  function follow(path: readonly string[], from: Module, hops: number): Place {
    const isGlobal = path[0] === '';
    const [first, ...rest] = isGlobal ? path.slice(1) : path;
    let place = first === undefined ? NOT_FOUND : startOf(first, from, isGlobal, hops);
    for (const name of rest) {
      if (!('scope' in place)) break;
      place =
        name === 'super'
          ? (place.parent ?? NOT_FOUND)
          : (place.children.get(name) ?? inRepository(place.file));
    }
    return place;
  }

  return (path, from) => {
    const place = follow(path, from, 0);
    return 'scope' in place ? inRepository(place.file) : place;
  };
}
