// Rewrites declared ranges by their bytes, so that the rest of each file stays as it was saved.
import { CodegenieError } from '@codegenie/errors';
import { findSpans, type RangeSpan, type Span } from '@codegenie/lockfiles';
import type { Files } from '../files';
import type { Asker, Move } from '../recipe';
import { remembered } from '../remembered';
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

/** Finding them reads every manifest, and a round asks once for its edit and once for each fix. */
const SPANS = new WeakMap<Files, Promise<readonly RangeSpan[]>>();

export function rangeSpansIn(files: Files): Promise<readonly RangeSpan[]> {
  return remembered(SPANS, files, async () => (await findSpans(sourceOf(files))).ranges);
}

/** The text just before a span, which says what it is the value of. */
export function textBefore({ file, start }: Span, files: Files): string {
  return files.read(file).toString('utf8', Math.max(0, start - 256), start);
}

/** Where a declared range is written, which may be a catalog, a property or a parent. */
export async function spanOf(
  files: Files,
  { name, declaration }: Omit<RangeEdit, 'range'>,
): Promise<Span | undefined> {
  const { project, file, line } = declaration;
  const there = (await rangeSpansIn(files)).filter(
    (one) => one.project === project && one.file === file && one.line === line,
  );
  // A lock may spell a name otherwise than the manifest does.
  const named = there.length === 1 ? there : there.filter((one) => one.name === name);
  return named.find((one) => one.range === declaration.range)?.span ?? undefined;
}

export async function withRanges(files: Files, edits: readonly RangeEdit[]): Promise<Files> {
  const spans: [Span, string][] = [];
  for (const edit of edits) {
    const { name, declaration, range } = edit;
    const span = await spanOf(files, edit);
    if (span === undefined)
      throw new CodegenieError(
        'SETUP_NEEDED',
        `the range of ${name} at ${declaration.file}:${declaration.line} is not written out in one place`,
        `change it to ${range} yourself`,
      );
    spans.push([span, range]);
  }
  return withSpans(files, spans);
}
