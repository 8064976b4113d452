// The code map, as remembered steps: outline each batch of files, prepare each language, resolve
// each batch, then rank. An edit that leaves its file's outline as it was ends after the first.
import type { Diagnostic, JsonObject, Part, Steps } from '@codegenie/probe-contract';
import type { FileRow } from '../facts';
import { openOutliner } from '../outlining/outliner';
import { among, nodesOf } from './import-graph';
import { resolveBatch, type ResolvedBatch } from './imports';
import { pageRank } from './page-rank';
import { prepareAll } from './resolvers';
import {
  listSources,
  outlineAll,
  type Judges,
  type OutlinedBatch,
  type SourceFiles,
} from './sources';
import { summarize, type Summary } from './summary';

export interface MapOptions extends Judges {
  /** Ends the child processes. */
  readonly signal: AbortSignal;
}

export interface CodeMap {
  /** `files` and `imports`, as `Steps.join` gives them. */
  readonly facts: JsonObject;
  readonly summary: Summary;
  readonly warnings: readonly Diagnostic[];
}

type Assembly = { parts: Part[]; summary: Summary; warnings: Diagnostic[] };

/** The rows have no rank yet. `positions` says where each is among the sources. */
function fileRowsOf(
  steps: Steps,
  batches: readonly OutlinedBatch[],
): { rows: FileRow[]; positions: number[] } {
  const rows: FileRow[] = [];
  const positions: number[] = [];
  for (const { start, paths, step } of batches) {
    paths.forEach((file, at) => {
      const sketch = step.value.sketches[at];
      if (!sketch) return;
      const { language, generated, exports } = sketch;
      rows.push({ file, language, role: steps.files.roleOf(file), generated, rank: 0, exports });
      positions.push(start + at);
    });
  }
  return { rows, positions };
}

async function assemble(
  steps: Steps,
  sources: SourceFiles,
  batches: readonly OutlinedBatch[],
): Promise<Assembly> {
  const prepared = await prepareAll(steps, sources, batches);
  const nodes = nodesOf(sources);
  const numbering = await steps.run({ name: 'nodes', given: sources.paths }, () =>
    Promise.resolve(null),
  );
  const resolved: ResolvedBatch[] = [];
  for (const batch of batches)
    resolved.push(
      await resolveBatch(steps, batch, { sources, nodes, nodesDigest: numbering.key, prepared }),
    );
  const { rows, positions } = fileRowsOf(steps, batches);
  const graph = among(
    { links: resolved.flatMap(({ links }) => links), folders: nodes.folders },
    positions,
  );
  const ranks = pageRank(graph);
  rows.forEach((row, at) => (row.rank = ranks[at] ?? 0));
  return {
    parts: [steps.seal({ files: rows, imports: [] }), ...resolved.map(({ part }) => part)],
    summary: summarize(
      rows,
      graph,
      resolved.map(({ counts }) => counts),
    ),
    warnings: [
      ...batches.flatMap(({ step }) => step.value.warnings),
      ...[...prepared.values()].flatMap(({ warnings }) => warnings),
    ],
  };
}

export async function mapCode(steps: Steps, { signal, ...judges }: MapOptions): Promise<CodeMap> {
  const sources = listSources(steps.files);
  const outliner = openOutliner();
  const close = (): void => outliner.close();
  signal.addEventListener('abort', close);
  try {
    const batches = await outlineAll(steps, sources, judges, outliner);
    const given = batches.map(({ step }) => step.digest);
    const { value } = await steps.run({ name: 'assemble', given }, (inner) =>
      assemble(inner, sources, batches),
    );
    return { facts: steps.join(value.parts), summary: value.summary, warnings: value.warnings };
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}
