// From the `symbols` probe's facts to the questions that can be asked of them.
import { gapsFor, type Gap, type Knowledge } from '@codegenie/answer-kit';
import { shardedRows } from '@codegenie/cache-store';
import { CodegenieError } from '@codegenie/errors';
import type { JsonObject } from '@codegenie/probe-contract';
import { openSymbols, type StoredSymbols, type Symbols } from '@codegenie/symbols';

type Lists = Pick<StoredSymbols, 'languages' | 'batches'> & { readonly gaps: readonly Gap[] };

function factsIn({ outputs }: Knowledge): JsonObject {
  const output = outputs.symbols;
  if (output && 'batches' in output.rawArtifacts) return output.rawArtifacts;
  throw new CodegenieError(
    'FACTS_UNAVAILABLE',
    `the symbols probe gave no facts: ${output?.errors[0]?.message ?? 'it did not run'}`,
    'run "codegenie gather --probe symbols --verbose" to see why',
  );
}

function open(facts: JsonObject): Symbols {
  const { languages, batches } = facts as unknown as Lists;
  const rowsOf: StoredSymbols['rowsOf'] = (list, batch) => {
    // Each batch sealed one shard of each list.
    const shards = shardedRows(facts, list);
    if (shards) return shards[batch]?.() ?? [];
    const start = batches.slice(0, batch).reduce((sum, { files }) => sum + files.length, 0);
    const rows = (facts[list] as unknown[]).slice(
      start,
      start + (batches[batch]?.files.length ?? 0),
    );
    return rows.map((row) => JSON.stringify(row));
  };
  return openSymbols({ languages, batches, rowsOf });
}

/** A server asks many questions of the same facts. */
const opened = new WeakMap<JsonObject, Symbols>();

export function symbolsOf(knowledge: Knowledge): Symbols {
  const facts = factsIn(knowledge);
  const symbols = opened.get(facts) ?? open(facts);
  opened.set(facts, symbols);
  return symbols;
}

interface Subject {
  /** The question is about what these files define. By default, about anything. */
  readonly files?: readonly string[];
  /** A file that was parsed in part hides nothing, unless it is one of these. */
  readonly touched: Iterable<string>;
}

export function symbolGaps(knowledge: Knowledge, { files, touched }: Subject): Gap[] {
  const { gaps } = factsIn(knowledge) as unknown as Lists;
  const output = knowledge.outputs.symbols;
  const near = new Set(touched);
  const warnings = output?.warnings.filter(
    ({ code, file }) => code !== 'PARTLY_PARSED' || near.has(file ?? ''),
  );
  // `where` takes its exports from the code map, and so has that one's gaps too.
  const outputs = {
    code_map: knowledge.outputs.code_map,
    symbols: output && warnings && { ...output, warnings },
  };
  const outside = [...(knowledge.outside ?? []), ...gaps];
  return gapsFor({ ...knowledge, outputs, outside }, { topics: ['imports'], files });
}
