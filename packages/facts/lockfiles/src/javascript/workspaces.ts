import { posix } from 'node:path';
import { compileGlobs } from '@codegenie/path-patterns';
import { fileIn, relativeTo, upwardsFrom } from '../folders';
import type { Repository } from '../repository';
import { indexCatalogs, type Catalogs } from './catalogs';
import { managerIn, type Manager } from './managers';
import type { Override } from './overrides';
import type { PackageJson } from './package-json';
import { lerna, npmrc, pnpmWorkspace, yarnrc, type Settings } from './settings';

/** A folder as the root of an install. A project that stands alone is one without members. */
export interface Workspace {
  readonly folder: string;
  readonly manager: Manager;
  /** Takes a folder relative to this one. Undefined if it has no list of members. */
  readonly lists: ((folder: string) => boolean) | undefined;
  /** False where only lerna.json lists the members, so that each is installed by itself. */
  readonly installsMembers: boolean;
  readonly linksMembers: boolean;
  readonly catalogs: Catalogs;
  /** By the name that they replace. */
  readonly overrides: ReadonlyMap<string, readonly Override[]>;
}

/** In npm a later pattern can take back a negation. In the others a negation always wins. */
function compileMembers(patterns: readonly string[], manager: Manager): Workspace['lists'] {
  if (patterns.length === 0) return undefined;
  const isNegated = (pattern: string): boolean => pattern.startsWith('!');
  const ordered =
    manager.name === 'npm'
      ? patterns
      : patterns.toSorted((a, b) => Number(isNegated(a)) - Number(isNegated(b)));
  // Matching the manifest, not its folder, lets `libs/**` take in `libs` itself.
  const globs = ordered.map((pattern) => {
    const sign = isNegated(pattern) ? '!' : '';
    return sign + posix.join('.', pattern.slice(sign.length), 'package.json');
  });
  // Some workspaces name each of thousands of members, which must not cost a scan for each.
  const named = new Set(globs.filter((glob) => !/[!*?[{\\]/.test(glob)));
  const matches = compileGlobs(globs.filter((glob) => !named.has(glob)));
  const isKept = compileGlobs(['**', ...globs.filter(isNegated)]);
  const lastNegation = globs.findLastIndex(isNegated);
  const restored = new Set(globs.slice(lastNegation + 1));
  return (folder) => {
    const file = `${folder}/package.json`;
    return matches(file) || (named.has(file) && (restored.has(file) || isKept(file)));
  };
}

function byName(overrides: readonly Override[]): Map<string, Override[]> {
  const groups = new Map<string, Override[]>();
  for (const override of overrides) {
    const group = groups.get(override.name);
    if (group) group.push(override);
    else groups.set(override.name, [override]);
  }
  return groups;
}

export async function readWorkspace(
  repository: Repository,
  folder: string,
  manifest: PackageJson | undefined,
): Promise<Workspace> {
  async function read(format: typeof lerna, name: string): Promise<Settings & { file: string }> {
    const file = fileIn(folder, name);
    return { file, ...(repository.has(file) && (await repository.read(format, file))) };
  }
  const manager = managerIn(repository, folder, manifest);
  const isPnpm = manager.name === 'pnpm';
  const own = { file: fileIn(folder, 'package.json'), ...manifest };
  const pnpm = await read(pnpmWorkspace, 'pnpm-workspace.yaml');
  const yarn = await read(yarnrc, '.yarnrc.yml');
  const lists = isPnpm ? [pnpm.packages, own.workspaces] : [own.workspaces, pnpm.packages];
  const installed = lists.find((list) => list !== undefined && list.length > 0);
  const patterns = installed ?? (await read(lerna, 'lerna.json')).packages ?? [];
  const linksMembers = isPnpm
    ? (pnpm.linksMembers ?? (await read(npmrc, '.npmrc')).linksMembers ?? (manager.major ?? 0) < 9)
    : (yarn.linksMembers ?? true);
  return {
    folder,
    manager,
    lists: compileMembers(patterns, manager),
    installsMembers: installed !== undefined,
    linksMembers,
    catalogs: indexCatalogs(
      [own, yarn, pnpm].flatMap(({ catalogs = [], file }) =>
        catalogs.map((entry) => ({ ...entry, file })),
      ),
    ),
    overrides: byName([own, pnpm].flatMap(({ overrides = [] }) => overrides)),
  };
}

/** The nearest workspace above a folder that lists it. */
export function parentOf(
  folder: string,
  workspaces: ReadonlyMap<string, Workspace>,
): Workspace | undefined {
  return upwardsFrom(folder)
    .slice(1)
    .map((above) => workspaces.get(above))
    .find((workspace) => workspace?.lists?.(relativeTo(workspace.folder, folder)));
}

/** The workspace whose members a folder sees. Yarn nests them, unless the inner one has a lock. */
export function rootOf(own: Workspace, workspaces: ReadonlyMap<string, Workspace>): Workspace {
  let root = own;
  while (!(root.lists && root.manager.locks.length > 0)) {
    const parent = parentOf(root.folder, workspaces);
    if (!parent) break;
    root = parent;
  }
  return root;
}
