import { fileIn } from '../folders';
import { MOST_VERSIONS, positionsBy } from '../local-entries';
import type { Declared, Lock, Project } from '../model';
import type { Wanted } from './includes';
import { edgesOf, type Entry, type PythonLock } from './lock-facts';
import type { LockGraph } from './lock-graph';
import type { PythonProject } from './projects';
import { canonicalName } from './names';

interface Matching {
  readonly facts: PythonLock;
  readonly graph: LockGraph;
  /** The name of the manifest that the lock is made from. */
  readonly manifest: string;
  /** uv's entry for each folder. */
  readonly own: ReadonlyMap<string | undefined, Entry>;
}

interface Recorded {
  readonly asked: ReadonlySet<string>;
  /** The ranges of the entry's edges to a name, which are null where the lock has one version of it. */
  rangesOf(name: string): (string | null)[];
}

function recordedIn(entry: Entry): Recorded {
  const edges = edgesOf(entry).map(({ edge }) => edge);
  const byName = positionsBy(edges, ({ name }) => name);
  const ranges = new Map(
    Array.from(byName, ([name, all]) => [
      name,
      [...new Set(all.map((at) => edges[at]?.range ?? null))].slice(0, MOST_VERSIONS),
    ]),
  );
  return {
    asked: new Set([...(entry.project?.asked ?? []), ...byName.keys()]),
    rangesOf: (name) => ranges.get(name) ?? [],
  };
}

/** How a lock answers what the projects declare. */
export function matchDeclarations(
  { facts, graph, manifest, own }: Matching,
  projects: readonly PythonProject[],
): Pick<Lock, 'find' | 'covers' | 'isOutdated'> {
  const overridden = new Set(projects.flatMap(({ pyproject }) => pyproject?.overridden ?? []));
  const groups = facts.groups && new Set(facts.groups);
  const origins = new Map(projects.flatMap((project) => [...project.origins]));
  const recorded = new Map<Project, Recorded>();
  for (const project of projects) {
    const entry = own.get(project.path);
    if (entry) recorded.set(project, recordedIn(entry));
  }

  function find(declared: Declared, project: Project): number[] {
    const found = graph.resolve({ ...declared, extras: origins.get(declared)?.extras ?? [] });
    const ranges = recorded.get(project)?.rangesOf(declared.name) ?? [];
    const chosen = new Set(ranges.map((range) => range?.slice('=='.length)));
    const narrowed = found.filter((at) => chosen.has(graph.nodes[at]?.version ?? ''));
    return narrowed.length > 0 ? narrowed : found;
  }

  /** A marker may rule a requirement out wherever the lock applies. */
  const mayBeRuledOut = ({ name, condition }: Wanted): boolean =>
    overridden.has(name) || condition === 'python' || (condition !== null && facts.isPartial);
  const isInUnlockedGroup = ({ group }: Wanted): boolean =>
    group !== null && groups?.has(canonicalName(group)) === false;
  const isUnheardOf = ({ name }: Declared, project: Project): boolean =>
    recorded.get(project)?.asked.has(name) === false && !overridden.has(name);

  function covers(declared: Declared, project: Project): boolean {
    const wanted = origins.get(declared);
    if (!wanted || (wanted.manifest ?? wanted.file) !== fileIn(project.path, manifest))
      return false;
    const found = graph.resolve(wanted);
    if (found.length > 0) return found.some((at) => !graph.nodes[at]?.isLocal);
    if (isInUnlockedGroup(wanted)) return false;
    return isUnheardOf(declared, project) || !mayBeRuledOut(wanted);
  }

  function isOutdated(declared: Declared, project: Project): boolean {
    const wanted = origins.get(declared);
    if (isUnheardOf(declared, project)) return true;
    if (!wanted || mayBeRuledOut(wanted) || isInUnlockedGroup(wanted)) return false;
    return graph.meeting(wanted).length === 0;
  }

  return { find, covers, isOutdated };
}
