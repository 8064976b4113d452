import { compareVersions } from '@codegenie/versions';
import { folderOf } from '../../folders';
import type { Declared, Lock, Scope } from '../../model';
import { positionsOf } from '../../positions';
import type { Repository } from '../../repository';
import type { JvmProject } from '../project';
import { classpathsOf, scopeOf } from './configurations';
import { gradleLock, type Lockfile } from './lockfile';

/** Spring Boot puts development tools on the runtime classpath, and keeps another for what it ships. */
function scopeOfUsage(usage: readonly string[], locked: ReadonlySet<string>): Scope {
  const ignored = locked.has('productionRuntimeClasspath') ? 'runtimeClasspath' : undefined;
  return usage.some((name) => name !== ignored && scopeOf(name) === 'runtime') ? 'runtime' : 'dev';
}

/** Goes by the leading numbers alone, so that a qualifier never raises a false alarm. */
export function isOlder(version: string, than: string): boolean {
  const numbersOf = (text: string): string => /^[\d.]*\d/.exec(text)?.[0] ?? '';
  return (compareVersions('maven', numbersOf(version), numbersOf(than)) ?? 0) < 0;
}

function lockOf(
  file: string,
  { entries, usages }: Lockfile,
  project: JvmProject | undefined,
): Lock {
  const locked = new Set(usages.flat());
  const scopes = usages.map((usage) => scopeOfUsage(usage, locked));
  const byName = positionsOf(entries.map(({ name }) => name));
  const users = usages.map((usage) => new Set(usage));
  const classpaths = (declared: Declared): string[] =>
    classpathsOf(project?.configurations?.get(declared) ?? '').filter(
      (name) => name !== '' && locked.has(name),
    );
  function find(declared: Declared): readonly number[] {
    const all = byName.get(declared.name) ?? [];
    const wanted = classpaths(declared);
    if (wanted.length === 0) return all;
    return all.filter((index) =>
      wanted.some((name) => users[entries[index]?.usage ?? -1]?.has(name)),
    );
  }
  return {
    file,
    format: gradleLock.id,
    projects: project ? [project] : [],
    packages: entries.map(({ name, version, line, usage }) => ({
      name,
      version,
      line,
      scope: scopes[usage] ?? 'dev',
      dependsOn: [],
    })),
    find,
    covers: (declared) =>
      classpaths(declared).length > 0 ||
      (project?.configurations?.get(declared) !== 'classpath' && byName.has(declared.name)),
    // Conflict resolution raises versions, so only a lower one is a sign of age.
    isOutdated: (declared) =>
      project?.forcesVersions === false &&
      classpaths(declared).length > 0 &&
      find(declared).every((index) =>
        isOlder(entries[index]?.version ?? '', declared.version ?? ''),
      ),
  };
}

export async function findGradleLocks(
  repository: Repository,
  projects: readonly JvmProject[],
): Promise<Lock[]> {
  const byFolder = new Map(
    projects
      .filter(({ packageManager }) => packageManager === 'gradle')
      .map((one) => [one.path, one]),
  );
  return Array.from(await repository.readAll(gradleLock), ([file, facts]) =>
    lockOf(file, facts, byFolder.get(folderOf(file))),
  );
}
