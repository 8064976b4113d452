import { compileGlobs } from '@codegenie/path-patterns';
import { folderOf, relativeTo, resolveIn, upwardsFrom } from '../folders';
import type { CargoDependency, CargoToml } from './cargo-toml';

export interface Manifest extends CargoToml {
  readonly file: string;
  readonly path: string;
  /** Its `[workspace.dependencies]`, by label. */
  readonly shared: ReadonlyMap<string, CargoDependency>;
  /** Its patches that lead to a folder, by name. */
  readonly patched: ReadonlyMap<string, string>;
}

export function manifestAt(file: string, facts: CargoToml): Manifest {
  return {
    ...facts,
    file,
    path: folderOf(file),
    shared: new Map(facts.workspace?.dependencies.map((one) => [one.label, one])),
    patched: new Map(facts.patches.flatMap(({ name, path }) => (path ? [[name, path]] : []))),
  };
}

/** A dependency with what it inherits. Its `path` is relative to `base`. */
export function inherit(
  dependency: CargoDependency,
  manifest: Manifest,
  root: Manifest | undefined,
): CargoDependency & { readonly base: string; readonly rangeFile: string } {
  const shared = dependency.isInherited ? root?.shared.get(dependency.label) : undefined;
  if (!shared || !root) return { ...dependency, base: manifest.path, rangeFile: manifest.file };
  const { name, range, rangeLine, path, git } = shared;
  return {
    ...dependency,
    name,
    range,
    rangeLine,
    path,
    git,
    base: root.path,
    rangeFile: root.file,
  };
}

interface Rules {
  readonly root: Manifest;
  lists(folder: string): boolean;
  excludes(folder: string): boolean;
}

function rulesOf(root: Manifest): Rules {
  const { members = [], exclude = [] } = root.workspace ?? {};
  const foldersOf = (paths: readonly string[]): Set<string> =>
    new Set(paths.flatMap((path) => resolveIn(root.path, path) ?? []));
  const named = foldersOf(members);
  const excluded = foldersOf(exclude);
  const globs = members.filter((member) => /[*?[]/.test(member));
  const matches = compileGlobs(globs.map((glob) => glob.replace(/^\.\/|\/$/g, '')));
  const isUnder = (folder: string, folders: ReadonlySet<string>): boolean =>
    upwardsFrom(folder).some((above) => folders.has(above));
  return {
    root,
    lists: (folder) => named.has(folder) || matches(relativeTo(root.path, folder)),
    // Cargo takes `exclude` for plain folders, and a member that is spelled out beats it.
    excludes: (folder) => isUnder(folder, excluded) && !isUnder(folder, named),
  };
}

/** The workspace root of each member, by folder. A root is its own member. */
export function rootsOf(manifests: ReadonlyMap<string, Manifest>): Map<string, Manifest> {
  const rules = new Map<string | undefined, Rules>();
  for (const [path, one] of manifests) if (one.workspace) rules.set(path, rulesOf(one));
  function rulesFor({ path, package: own }: Manifest): Rules | undefined {
    if (own?.root) return rules.get(resolveIn(path, own.root));
    return upwardsFrom(path)
      .map((folder) => rules.get(folder))
      .find((one) => one && (one.root.path === path || !one.excludes(path)));
  }

  const roots = new Map<string, Manifest>();
  for (const [path, manifest] of manifests) {
    const found = rulesFor(manifest);
    if (found && (found.root === manifest || found.lists(path))) roots.set(path, found.root);
  }
  // What a member depends on by path is a member too. The loop also visits those that it adds.
  for (const [member, root] of roots) {
    const manifest = manifests.get(member);
    if (!manifest) continue;
    for (const dependency of manifest.dependencies) {
      const { base, path } = inherit(dependency, manifest, root);
      const target = path === null ? undefined : manifests.get(resolveIn(base, path) ?? '');
      if (target && !roots.has(target.path) && rulesFor(target)?.root === root)
        roots.set(target.path, root);
    }
  }
  return roots;
}
