// Rewrites declared ranges by their bytes, so that the rest of each file stays as it was saved.
import { CodegenieError } from '@codegenie/errors';
import { findSpans, type Span } from '@codegenie/lockfiles';
import type { Files } from '../files';
import type { Asker, Move } from '../recipe';
import { sourceOf } from '../snapshot';

export interface RangeEdit {
  readonly name: string;
  readonly declaration: Extract<Asker, { kind: 'project' }>['declaration'];
  readonly range: string;
}

/** The declared ranges that these moves raise. */
export function raisedBy(moves: readonly Move[]): RangeEdit[] {
  return moves.flatMap(({ name, askers }) =>
    askers.flatMap((asker) =>
      asker.kind === 'project' && asker.range !== null && asker.range !== asker.declaration.range
        ? { name, declaration: asker.declaration, range: asker.range }
        : [],
    ),
  );
}

function encoded(text: string, encoding: Span['encoding']): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  const wide = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16be' ? wide.swap16() : wide;
}

/** Two declarations may share a span, as in a catalog. The last edit to one counts. */
export function withSpans(files: Files, edits: readonly (readonly [Span, string])[]): Files {
  const unique = new Map(edits.map((edit) => [`${edit[0].file}\0${edit[0].start}`, edit]));
  // From the end of each file, so that the earlier offsets hold.
  const ordered = [...unique.values()].sort(([a], [b]) => b.start - a.start);
  return ordered.reduce((current, [{ file, start, end, encoding }, text]) => {
    const bytes = current.read(file);
    return current.with(
      file,
      Buffer.concat([bytes.subarray(0, start), encoded(text, encoding), bytes.subarray(end)]),
    );
  }, files);
}

export async function withRanges(files: Files, edits: readonly RangeEdit[]): Promise<Files> {
  if (edits.length === 0) return files;
  const { ranges } = await findSpans(sourceOf(files));
  const spans = edits.map(({ name, declaration, range }) => {
    const { project, file, line } = declaration;
    const there = ranges.filter(
      (one) => one.project === project && one.file === file && one.line === line,
    );
    // A lock may spell a name otherwise than the manifest does.
    const named = there.length === 1 ? there : there.filter((one) => one.name === name);
    const span = named.find((one) => one.range === declaration.range)?.span;
    if (span) return [span, range] as const;
    throw new CodegenieError(
      'SETUP_NEEDED',
      `the range of ${name} at ${file}:${line} is not written out in one place`,
      `change it to ${range} yourself`,
    );
  });
  return withSpans(files, spans);
}
