// Ties a lock whose entries refer to each other by name to the projects that it covers.
import { groupedBy } from '@codegenie/probe-kit';
import { satisfies, type Scheme } from '@codegenie/versions';
import { folderOf } from './folders';
import type { Format } from './format';
import { withoutLocalEntries, type Root } from './local-entries';
import type { ManifestProject, Requested } from './manifest';
import type { Lock, LockedPackage, Scope } from './model';
import { positionsOf } from './positions';
import type { Repository } from './repository';

export type NamedEntry = Omit<LockedPackage, 'dependsOn'> & {
  /** What declarations and other entries call it, if not by its name. */
  readonly id?: string | undefined;
  readonly requires?: readonly string[];
  /** A folder or a part of the SDK, not a third-party package. */
  readonly isLocal?: boolean;
  /** The lock's own word on scope, for when no declaration leads to the entry. */
  readonly statedScope?: Scope | undefined;
  /** The lock says that a project asks for it. */
  readonly isDirect?: boolean;
};

export interface Tie {
  readonly scheme: Scheme;
  /** The `id` of the entry that a declaration means. By default, its name. */
  readonly idOf?: (declared: Requested) => string;
}

interface Tied extends Tie {
  readonly file: string;
  readonly format: string;
  readonly entries: readonly NamedEntry[];
  readonly projects: readonly ManifestProject[];
  /** What the lock must hold for projects that it does not cover. */
  readonly inherited?: readonly Requested[];
}

export function tieByName(tied: Tied): Lock {
  const { file, format, entries, projects, scheme, inherited = [] } = tied;
  const { idOf = ({ name }: Requested): string => name } = tied;
  const positions = positionsOf(entries.map(({ id, name }) => id ?? name));
  const named = (id: string): readonly number[] => positions.get(id) ?? [];
  const meeting = (declared: Requested): number[] =>
    named(idOf(declared)).filter(
      (at) => satisfies(scheme, entries[at]?.version ?? null, declared.range) !== false,
    );
  function find(declared: Requested): readonly number[] {
    const met = meeting(declared);
    return met.length > 0 ? met : named(idOf(declared));
  }
  const stated = entries.flatMap(({ isDirect, statedScope }, index): Root[] =>
    isDirect && projects.length === 0
      ? [{ index, scope: statedScope ?? 'unknown', direct: true }]
      : [],
  );
  return withoutLocalEntries({
    file,
    format,
    projects,
    packages: entries.map(({ requires = [], isLocal = false, ...entry }) => ({
      ...entry,
      isLocal,
      dependsOn: requires.flatMap(named),
    })),
    find,
    covers(declared: Requested): boolean {
      const found = find(declared);
      return found.length > 0 ? found.some((at) => !entries[at]?.isLocal) : !declared.isLoose;
    },
    isOutdated: (declared: Requested) => !declared.isLoose && meeting(declared).length === 0,
    roots: [
      ...stated,
      ...inherited.flatMap((one) => find(one).map((index) => ({ index, scope: one.scope }))),
    ],
  });
}

/** What the projects that are taken from folders need to run, with the scope of the link to them. */
function inheritedBy(
  own: readonly ManifestProject[],
  byFolder: ReadonlyMap<string, ManifestProject>,
): Requested[] {
  const covered = own.map(({ path }) => path);
  return (['runtime', 'optional', 'dev'] as const).flatMap((scope) => {
    const links = own
      .flatMap((project) => project.links ?? [])
      .filter((link) => link.scope === scope);
    const folders = new Set(links.map(({ path }) => path));
    for (const folder of folders)
      for (const link of byFolder.get(folder)?.links ?? [])
        if (link.scope === 'runtime') folders.add(link.path);
    for (const folder of covered) folders.delete(folder);
    return [...folders]
      .flatMap((folder) => byFolder.get(folder)?.dependencies ?? [])
      .flatMap((declared) => (declared.scope === 'runtime' ? { ...declared, scope } : []));
  });
}

/** Each lock of a format, covering the project in its folder and that project's workspace. */
export async function findNamedLocks(
  repository: Repository,
  projects: readonly ManifestProject[],
  format: Format<readonly NamedEntry[]>,
  tie: Tie,
): Promise<Lock[]> {
  const byFolder = new Map(projects.map((project) => [project.path, project]));
  const byRoot = groupedBy(projects, ({ path, workspace }) => workspace ?? path);
  return Array.from(await repository.readAll(format), ([file, entries]) => {
    const own = byRoot.get(folderOf(file)) ?? [];
    const inherited = inheritedBy(own, byFolder);
    return tieByName({ ...tie, file, format: format.id, entries, projects: own, inherited });
  });
}
