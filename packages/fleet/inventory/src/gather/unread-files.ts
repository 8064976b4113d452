import type { Role } from '@codegenie/probe-contract';
import type { BuiltInFacts } from '@codegenie/probes/facts';
import * as z from 'zod';
import type { Header } from '../store';

const MOST_OF_A_PROBE = 20;
/** Any other warning, a new one too, is taken to mean that facts may be missing. */
const HIDES_NOTHING = ['EMPTY_FILE', 'INVALID_RULE', 'RIVAL_LOCKS'];

const warned = z.object({
  warnings: z.array(
    z.object({ code: z.string(), message: z.string(), file: z.string().optional() }),
  ),
});

function gapsOf(
  probe: string,
  facts: Partial<BuiltInFacts>,
  raw: unknown,
): { file: string; reason: string }[] {
  if (probe === 'index_health')
    return (facts.index_health?.not_scanned ?? [])
      .filter(({ reason }) => reason === 'sparse' || reason === 'unreadable')
      .map(({ file, reason }) => ({
        file,
        reason: reason === 'sparse' ? 'it is outside the sparse checkout' : 'it cannot be opened',
      }));
  return warned
    .parse(raw)
    .warnings.flatMap(({ code, message, file }) =>
      file === undefined || HIDES_NOTHING.includes(code) ? [] : [{ file, reason: message }],
    );
}

/** A file that cannot be parsed only warns in its probe, which would let it pass for "no match". */
export function unreadFiles(
  facts: Partial<BuiltInFacts>,
  roleOf: (file: string) => Role,
): Header['unread_files'] {
  return Object.entries(facts).flatMap(([probe, raw]) =>
    gapsOf(probe, facts, raw)
      .map((gap) => ({ probe, ...gap, is_main: roleOf(gap.file) === 'main' }))
      .sort((a, b) => Number(b.is_main) - Number(a.is_main))
      .slice(0, MOST_OF_A_PROBE),
  );
}
