// The last steps: rank the files, then seal their rows. Neither runs for what an edit left alone.
import type { Part, Steps } from '@codegenie/probe-contract';
import type { FileRow } from '../facts';
import { among, importerCounts, type Graph } from './import-graph';
import { pageRank } from './page-rank';
import type { OutlinedBatch } from './sources';

/** A file's row is far smaller than its imports' rows, and each part is a file in the cache. */
const BATCHES_PER_PART = 8;

export interface RankedFiles {
  readonly rows: readonly FileRow[];
  /** For each row whose role is `main`, how many others of those import it. */
  readonly importers: readonly number[];
  readonly parts: readonly Part[];
}

/** The rows have no rank yet. */
function rowsOf({ paths, step }: OutlinedBatch): FileRow[] {
  const rows: FileRow[] = [];
  step.value.sketches.forEach((sketch, at) => {
    if (!sketch) return;
    const { language, role, generated, exports } = sketch;
    rows.push({ file: paths[at] ?? '', language, role, generated, rank: 0, exports });
  });
  return rows;
}

async function rank(
  steps: Steps,
  batches: readonly OutlinedBatch[],
  ofSources: Graph,
): Promise<{ ranks: number[]; importers: number[] }> {
  const roles = batches.flatMap(({ step }) => step.value.sketches.map((one) => one?.role ?? null));
  const given = [roles, ofSources.links, ofSources.folders];
  const { value } = await steps.run({ name: 'rank', given }, () => {
    const mapped = [...roles.keys()].filter((at) => roles[at] !== null);
    const main = mapped.filter((at) => roles[at] === 'main');
    return Promise.resolve({
      ranks: pageRank(among(ofSources, mapped)),
      importers: importerCounts(among(ofSources, main)),
    });
  });
  return value;
}

/** `graph` has a file for each source, mapped or not. */
export async function rankFiles(
  steps: Steps,
  batches: readonly OutlinedBatch[],
  graph: Graph,
): Promise<RankedFiles> {
  const { ranks, importers } = await rank(steps, batches, graph);
  const rows: FileRow[] = [];
  const parts: Part[] = [];
  for (let first = 0; first < batches.length; first += BATCHES_PER_PART) {
    const group = batches.slice(first, first + BATCHES_PER_PART);
    const files = group.flatMap(rowsOf);
    for (const row of files) row.rank = ranks[rows.push(row) - 1] ?? 0;
    const given = [group.map(({ step }) => step.digest), files.map((row) => row.rank)];
    const { value } = await steps.run({ name: `files ${first}`, given }, (inner) =>
      Promise.resolve(inner.seal({ files, imports: [] })),
    );
    parts.push(value);
  }
  return { rows, importers, parts };
}
