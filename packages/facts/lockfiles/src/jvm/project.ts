import { fileIn, relativeTo, shellWord, upwardsFrom } from '../folders';
import type { Declared, Project } from '../model';
import { fillIn, type Lookup, type Value } from '../placeholders';
import type { Repository } from '../repository';

export type JvmProject = Project & {
  /** The Gradle configuration of each dependency that is declared without a condition. */
  readonly configurations?: ReadonlyMap<Declared, string>;
  /** Its Gradle scripts may push a version below the declared one. */
  readonly forcesVersions?: boolean;
};

export function expand(value: Value, lookup: Lookup): Value | undefined {
  return fillIn(value, /\$\{([^${}]*)\}/g, lookup);
}

/** `group:artifact`, if both are known and well formed. */
export function nameOf(group: string | undefined, artifact: string | undefined): string | null {
  const name = `${group ?? ''}:${artifact ?? ''}`;
  return /^[\w.-]+:[\w.-]+$/.test(name) ? name : null;
}

/** The nearest wrapper script at or above `from`, as typed in `folder`. */
export function wrapperOf(
  repository: Repository,
  name: string,
  folder: string,
  from = folder,
): string | undefined {
  const home = upwardsFrom(from).find((above) => repository.has(fileIn(above, name)));
  if (home === undefined) return undefined;
  const path = relativeTo(folder, fileIn(home, name));
  return shellWord(path.startsWith('../') ? path : `./${path}`);
}
