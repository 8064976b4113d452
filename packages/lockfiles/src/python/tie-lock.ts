import { fileIn, folderOf, resolveIn } from '../folders';
import { positionsBy, withoutLocalEntries, type Root } from '../local-entries';
import type { Declared, Lock, Project, Scope } from '../model';
import type { Wanted } from './includes';
import type { Edge, Entry, PythonLock } from './lock-facts';
import { graphOf, type LockGraph } from './lock-graph';
import type { Locker } from './package-manager';
import type { PythonProject } from './projects';
import { canonicalName } from './requirement';

function edgesOf({ edges, extras, project }: Entry): { edge: Edge; scope: Scope }[] {
  const all = (list: readonly Edge[], scope: Scope): { edge: Edge; scope: Scope }[] =>
    list.map((edge) => ({ edge, scope }));
  return [
    ...all(edges, 'runtime'),
    ...extras.flatMap((extra) => all(extra.edges, 'optional')),
    ...all(project?.devEdges ?? [], 'dev'),
  ];
}

/** What uv's entry for a project says that it asks for directly. */
function rootsIn(entry: Entry, graph: LockGraph): Root[] {
  return edgesOf(entry).flatMap(({ edge, scope }) =>
    graph.resolve(edge).map((index) => ({ index, scope, direct: true })),
  );
}

/** uv's entry for each folder. */
function ownEntries(file: string, { entries }: PythonLock): Map<string | undefined, Entry> {
  return new Map(
    entries.flatMap((entry) =>
      entry.project ? [[resolveIn(folderOf(file), entry.project.path), entry]] : [],
    ),
  );
}

interface Recorded {
  readonly asked: ReadonlySet<string>;
  /** The ranges of the entry's edges to a name, which are null where the lock has one version of it. */
  rangesOf(name: string): (string | null)[];
}

function recordedIn(entry: Entry): Recorded {
  const edges = edgesOf(entry).map(({ edge }) => edge);
  const byName = positionsBy(edges, ({ name }) => name);
  return {
    asked: new Set([...(entry.project?.asked ?? []), ...byName.keys()]),
    rangesOf: (name) => [...new Set(byName.get(name)?.map((at) => edges[at]?.range ?? null))],
  };
}

export function tieLock(
  { file, tool, facts }: { file: string; tool: Locker; facts: PythonLock },
  projects: readonly PythonProject[],
): Lock {
  const own = ownEntries(file, facts);
  const members = new Set(projects.map(({ path }) => own.get(path)));
  const graph = graphOf(facts.entries, (entry) => members.has(entry));
  const overridden = new Set(projects.flatMap(({ pyproject }) => pyproject?.overridden ?? []));
  const groups = facts.groups && new Set(facts.groups);
  const manifest = tool === 'pipenv' ? 'Pipfile' : 'pyproject.toml';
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
  const isUnheardOf = ({ name }: Declared, project: Project): boolean =>
    recorded.get(project)?.asked.has(name) === false && !overridden.has(name);

  function covers(declared: Declared, project: Project): boolean {
    const wanted = origins.get(declared);
    if (wanted?.file !== fileIn(project.path, manifest)) return false;
    const found = graph.resolve(wanted);
    if (found.length > 0) return found.some((at) => !graph.nodes[at]?.isLocal);
    if (groups && wanted.group !== null && !groups.has(canonicalName(wanted.group))) return false;
    return isUnheardOf(declared, project) || !mayBeRuledOut(wanted);
  }

  function isOutdated(declared: Declared, project: Project): boolean {
    const wanted = origins.get(declared);
    if (isUnheardOf(declared, project)) return true;
    if (!wanted || mayBeRuledOut(wanted)) return false;
    if (groups && wanted.group !== null && !groups.has(canonicalName(wanted.group))) return false;
    return graph.meeting(wanted).length === 0;
  }

  const dynamic = projects.filter(({ pyproject }) => pyproject?.hasDynamicDependencies);
  const unspoken = projects.length > 0 ? dynamic.map(({ path }) => path) : [folderOf(file)];
  const roots = [
    ...unspoken.flatMap((path) => own.get(path) ?? []).flatMap((entry) => rootsIn(entry, graph)),
    ...projects
      .flatMap(({ links }) => links)
      .flatMap((link) => graph.resolve(link).map((index) => ({ index, scope: link.scope }))),
  ];
  // Pipfile.lock has no graph, so only its own word can tell what the runtime needs.
  const packages = graph.nodes.map((node) =>
    tool === 'pipenv' && node.statedScope ? { ...node, scope: node.statedScope } : node,
  );
  const lock = { file, format: tool, packages, projects, find, covers, isOutdated, roots };
  return withoutLocalEntries(lock);
}
