import type { Role } from '@codegenie/probe-contract';
import type { Declared, EcosystemName, Lock, Origin, Project } from './model';
import { valuesAt } from './positions';
import { purlOf } from './purl';
import { needsOf, type Start } from './reach';
import {
  declarationOf,
  mergeRows,
  type Declaration,
  type LockfileRow,
  type PackageRow,
} from './rows';

interface Root extends Start {
  readonly direct: boolean;
  readonly declaration?: Declaration;
}

export interface LockReading {
  readonly lockfile: LockfileRow;
  readonly packages: readonly PackageRow[];
  /** What the covered projects ask for and the lock lacks. */
  readonly lacking: ReadonlySet<Declared>;
}

function link(
  lock: Lock,
  roleOf: (file: string) => Role,
): { roots: Root[]; lacking: Set<Declared>; isOutdated: boolean } {
  const roots: Root[] = (lock.roots ?? []).map(({ index, scope, direct = false }) => ({
    index,
    scope,
    direct,
    role: roleOf(lock.file),
  }));
  const lacking = new Set<Declared>();
  const uncovered = new Set<Declared>();
  let isOutdated = lock.lacksOverride ?? false;
  function add(declared: Declared, project: Project): void {
    if (lock.covers?.(declared, project) === false) return void uncovered.add(declared);
    const found = lock.find(declared, project);
    if (found.length === 0 && !declared.mayBeUnlocked) lacking.add(declared);
    if (found.length > 0) isOutdated ||= lock.isOutdated?.(declared, project) ?? false;
    const root = {
      role: roleOf(project.file),
      scope: declared.scope,
      direct: declared.direct !== false,
      declaration: declarationOf(declared, project),
    };
    for (const index of found) roots.push({ index, ...root });
  }
  for (const project of lock.projects)
    for (const declared of project.dependencies) add(declared, project);
  isOutdated ||= lacking.size > 0;
  return { roots, lacking: new Set([...lacking, ...uncovered]), isOutdated };
}

/** Assigned one by one, since spreading is slow over the thousands of rows of a large lock. */
function withOrigin(
  row: { -readonly [Key in keyof PackageRow]: PackageRow[Key] },
  { source, digests, hasInstallScript, namespaces }: Origin,
): PackageRow {
  if (source) row.source = source;
  if (digests) row.digests = digests;
  if (hasInstallScript !== undefined) row.install_script = hasInstallScript;
  if (namespaces) row.namespaces = namespaces;
  return row;
}

export function readLock(
  ecosystem: EcosystemName,
  lock: Lock,
  roleOf: (file: string) => Role,
): LockReading {
  const { roots, lacking, isOutdated } = link(lock, roleOf);
  const needs = needsOf(lock.packages, roots);
  const rootsAt = lock.packages.map((): Root[] => []);
  for (const root of roots) rootsAt[root.index]?.push(root);
  const purls = lock.packages.map(({ name, version }) => purlOf(ecosystem, name, version));
  const lockRole = roleOf(lock.file);
  const knowsDirect = lock.projects.length > 0 || roots.some(({ direct }) => direct);
  // A lock's own word on scope is for all its projects together, examples included.
  const hasOneRole = new Set(roots.map(({ role }) => role)).size <= 1;
  const rows = lock.packages.map((entry, index): PackageRow => {
    const need = needs[index];
    const own = rootsAt[index] ?? [];
    const role = need?.role ?? lockRole;
    const row: PackageRow = {
      ecosystem,
      name: entry.name,
      version: entry.version,
      purl: purls[index] ?? '',
      direct: knowsDirect ? own.some((root) => root.direct && root.role === role) : null,
      scope:
        (hasOneRole ? (entry.scope ?? need?.scope) : (need?.scope ?? entry.scope)) ?? 'unknown',
      native: entry.native ?? false,
      license: entry.license ?? null,
      depends_on: valuesAt(purls, entry.dependsOn.concat(entry.optionallyDependsOn ?? [])),
      declared_by: own.map(({ declaration }) => declaration).filter((one) => one !== undefined),
      role,
      file: lock.file,
      line: entry.line,
    };
    return withOrigin(row, entry);
  });
  const packages = mergeRows(rows);
  const inSync = lock.projects.length === 0 ? null : !isOutdated;
  return {
    packages,
    lacking,
    lockfile: {
      file: lock.file,
      format: lock.format,
      packages: packages.length,
      in_sync: inSync,
      role: lockRole,
    },
  };
}
