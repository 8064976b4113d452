// The projects that depend on those that a change reaches.
import { factsOf, reachable, type Knowledge } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import type { Import } from './dependents';

/** A function from some projects to themselves and all that depend on them, however indirectly. */
export function dependentProjectsFinder(
  knowledge: Knowledge,
): (starts: Iterable<string>) => Set<string> {
  const users = groupedBy(
    factsOf(knowledge, 'build_system').projects.flatMap(({ path, depends_on: used }) =>
      used.map((to) => ({ path, to })),
    ),
    ({ to }) => to,
  );
  return (starts) => reachable(starts, (from) => users.get(from)?.map(({ path }) => path) ?? []);
}

/** The manifests of those that depend on one of `reached` and import nothing from it, as from a plugin or a driver. */
export function silentDependents(
  knowledge: Knowledge,
  reached: ReadonlySet<string>,
  imports: readonly Import[],
  projectOf: (file: string) => string,
): string[] {
  const dependents = factsOf(knowledge, 'build_system').projects.filter(
    ({ role, depends_on: used }) => role !== 'fixture' && used.some((path) => reached.has(path)),
  );
  const imported = new Map(dependents.map(({ path }) => [path, new Set<string>()]));
  for (const { file, target } of dependents.length > 0 ? imports : [])
    if (target !== null)
      imported.get(projectOf(file))?.add(projectOf(file.endsWith('.go') ? `${target}/_` : target));
  return dependents
    .filter(({ path, depends_on: used }) =>
      used.some((one) => reached.has(one) && !imported.get(path)?.has(one)),
    )
    .map(({ file }) => file);
}
