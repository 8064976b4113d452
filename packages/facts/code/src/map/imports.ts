// The third step, over each batch again: its imports, resolved and sealed.
import type { Part, Steps } from '@codegenie/probe-contract';
import type { ImportRow } from '../facts';
import type { Language } from '../language';
import type { Nodes } from './import-graph';
import type { Prepared } from './resolvers';
import type { OutlinedBatch, SourceFiles } from './sources';
import { countImports, type ImportCounts } from './summary';

export type ResolvedBatch = {
  part: Part;
  /** For each file, the nodes of the graph that it imports. */
  links: number[][];
  /** Of the files whose role is `main`. */
  counts: ImportCounts;
};

interface Context {
  readonly sources: SourceFiles;
  readonly nodes: Nodes;
  /** Changes with `sources.paths`, by which nodes are numbered. */
  readonly nodesDigest: string;
  readonly prepared: ReadonlyMap<Language, Prepared>;
}

async function rowsByFile(
  batch: OutlinedBatch,
  { sources, prepared }: Context,
): Promise<ImportRow[][]> {
  const rows: ImportRow[][] = [];
  for (const [at, parsed] of (await batch.outlines()).entries()) {
    const language = sources.languages[batch.start + at];
    const outline = parsed.ok && parsed.value?.outline;
    const resolver = outline && language && (await prepared.get(language)?.resolver());
    const found = outline && resolver ? resolver.importsOf(batch.paths[at] ?? '', outline) : [];
    rows.push(found.sort((a, b) => a.line - b.line));
  }
  return rows;
}

/** `flat` takes many times as long. */
function joined(rows: readonly ImportRow[][]): ImportRow[] {
  return ([] as ImportRow[]).concat(...rows);
}

function linksOf(rows: readonly ImportRow[], nodes: Nodes): number[] {
  const links = rows.map(({ target }) => nodes.of(target));
  return [...new Set(links)].filter((node) => node !== undefined);
}

export async function resolveBatch(
  steps: Steps,
  batch: OutlinedBatch,
  context: Context,
): Promise<ResolvedBatch> {
  const { sources, nodes, nodesDigest, prepared } = context;
  const languages = new Set(sources.languages.slice(batch.start, batch.start + batch.paths.length));
  const digests = Array.from(languages, (language) => prepared.get(language)?.digest ?? null);
  const step = {
    name: `resolve ${batch.name}`,
    given: [batch.step.digest, nodesDigest, ...digests],
  };
  const { value } = await steps.run(step, async (inner) => {
    const rows = await rowsByFile(batch, context);
    const ofMain = rows.filter((_, at) => batch.step.value.sketches[at]?.role === 'main');
    return {
      part: inner.seal({ files: [], imports: joined(rows) }),
      links: rows.map((some) => linksOf(some, nodes)),
      counts: countImports(joined(ofMain)),
    };
  });
  return value;
}
