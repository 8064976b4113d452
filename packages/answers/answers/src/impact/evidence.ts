// What `impact` can go by, beyond the facts. Each part sharpens it, and it is safe without any.
import type { Knowledge } from '@codegenie/answer-kit';
import type { Symbols } from '@codegenie/symbols';
import { diffLines } from 'diff';

export interface Edit {
  /** In the file as it is. Where lines were only removed, the one after them. */
  readonly lines: readonly number[];
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

export interface Evidence {
  readonly symbols?: Symbols;
  /** A file of the work tree, or `''`. */
  readonly read?: (file: string) => string;
  /** A changed file that is not here is taken to have changed all over. */
  readonly edits?: ReadonlyMap<string, Edit>;
  /** The `dependencies` of the commit that the changes are to. */
  readonly packagesBefore?: Knowledge;
}

/** Past this many differing lines, a file has changed all over. */
const MOST_EDITS = 2000;

export function editOf(before: string, after: string): Edit | undefined {
  const parts = diffLines(before, after, { maxEditLength: MOST_EDITS });
  const edit = { lines: [] as number[], added: [] as string[], removed: [] as string[] };
  let line = 1;
  for (const { added, removed, count, value } of parts ?? []) {
    if (added || removed)
      edit[added ? 'added' : 'removed'].push(...value.split('\n').slice(0, count));
    if (added) for (let at = 0; at < count; at += 1) edit.lines.push(line + at);
    if (removed) edit.lines.push(line);
    else line += count;
  }
  return parts && edit;
}
