import { folderOf, resolveIn } from '../folders';
import { withoutLocalEntries, type Root } from '../local-entries';
import type { Lock } from '../model';
import { edgesOf, type Entry, type PythonLock } from './lock-facts';
import { graphOf, type LockGraph } from './lock-graph';
import { matchDeclarations } from './lock-matching';
import type { Locker } from './package-manager';
import type { PythonProject } from './projects';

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

export function tieLock(
  { file, tool, facts }: { file: string; tool: Locker; facts: PythonLock },
  projects: readonly PythonProject[],
): Lock {
  const own = ownEntries(file, facts);
  const members = new Set(projects.map(({ path }) => own.get(path)));
  const graph = graphOf(facts.entries, (entry) => members.has(entry));
  const manifest = tool === 'pipenv' ? 'Pipfile' : 'pyproject.toml';
  const matching = matchDeclarations({ facts, graph, manifest, own }, projects);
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
  const lock = { file, format: tool, packages, projects, roots, ...matching };
  return withoutLocalEntries(lock);
}
