// The code map, as remembered steps: outline each batch of files, prepare each language, resolve
// each batch, then rank. An edit that leaves its file's outline as it was ends after the first.
import type { Diagnostic, JsonObject, Part, Steps } from '@codegenie/probe-contract';
import { openOutliner } from '../outlining/outliner';
import { rankFiles } from './file-rows';
import { nodesOf } from './import-graph';
import { resolveBatch, type ResolvedBatch } from './imports';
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
  const graph = { links: resolved.flatMap(({ links }) => links), folders: nodes.folders };
  const files = await rankFiles(steps, batches, graph);
  return {
    parts: [...files.parts, ...resolved.map(({ part }) => part)],
    summary: summarize(
      files,
      resolved.map(({ counts }) => counts),
    ),
    warnings: [
      ...batches.flatMap(({ step }) => step.value.warnings),
      ...[...prepared.values()].flatMap(({ warnings }) => warnings),
    ],
  };
}

export async function mapCode(steps: Steps, { signal, ...judges }: MapOptions): Promise<CodeMap> {
  const sources = await listSources(steps, judges.identify);
  const outliner = openOutliner();
  const close = (): void => outliner.close();
  signal.addEventListener('abort', close);
  try {
    const batches = await outlineAll(steps, sources, judges, outliner);
    outliner.release();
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
