import { compareText, type Diagnostic, type Role } from '@codegenie/probe-contract';
import { readLock } from './lock-rows';
import type { Declared, EcosystemName, Project, Reader } from './model';
import { purlOf } from './purl';
import { readersFor } from './readers';
import { openRepository, type FileSource, type Repository } from './repository';
import {
  comparePackages,
  declarationOf,
  mergeRows,
  type LockfileRow,
  type PackageRow,
} from './rows';

interface Found {
  readonly packages: PackageRow[];
  readonly lockfiles: LockfileRow[];
}

function unlockedRow(
  ecosystem: EcosystemName,
  declared: Declared,
  project: Project,
  role: Role,
  digests = declared.digests,
): PackageRow {
  const { name, version, scope, direct = true } = declared;
  const { file, line } = declared.namedAt ?? declared;
  return {
    ecosystem,
    name,
    version,
    purl: purlOf(ecosystem, name, version),
    direct,
    scope,
    native: false,
    license: null,
    ...(declared.source && { source: declared.source }),
    ...(digests && { digests }),
    depends_on: [],
    declared_by: [declarationOf(declared, project)],
    role,
    file,
    line,
  };
}

async function packagesOf(
  ecosystem: EcosystemName,
  reader: Reader,
  repository: Repository,
  roleOf: (file: string) => Role,
): Promise<Found> {
  const projects = await reader.findProjects(repository);
  const locks = await reader.findLocks(repository, projects);
  const digests = await reader.findDigests?.(repository, projects);
  const readings = locks.map((lock) => ({
    covered: new Set(lock.projects),
    ...readLock(ecosystem, lock, roleOf),
  }));
  const unlocked = projects.flatMap((project) => {
    const covering = readings.filter(({ covered }) => covered.has(project));
    return project.dependencies
      .filter((declared) => covering.every(({ lacking }) => lacking.has(declared)))
      .map((declared) =>
        unlockedRow(ecosystem, declared, project, roleOf(project.file), digests?.get(declared)),
      );
  });
  return {
    packages: [...readings.flatMap(({ packages }) => packages), ...mergeRows(unlocked)],
    lockfiles: readings.map(({ lockfile }) => lockfile),
  };
}

/** Every third-party package: from its lock, or from its manifest where no lock has it. */
export async function findPackages(
  files: FileSource,
): Promise<Found & { readonly warnings: Diagnostic[] }> {
  const { repository, warnings } = openRepository(files);
  const found: Found[] = [];
  for (const [ecosystem, reader] of await readersFor(files))
    found.push(await packagesOf(ecosystem, reader, repository, (file) => files.roleOf(file)));
  return {
    packages: found.flatMap(({ packages }) => packages).sort(comparePackages),
    lockfiles: found
      .flatMap(({ lockfiles }) => lockfiles)
      .sort((a, b) => compareText(a.file, b.file)),
    warnings: warnings(),
  };
}
