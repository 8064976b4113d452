// A digest or a commit decides what runs. The tag or the comment beside it is only a label.
import type { Row } from '@codegenie/inventory';
import { describeRow } from '../matches';
import { imagesBehind, surplus, type Comparison } from './comparison';

function pinOf({ kind, digest, version }: Row): string | undefined {
  const isCommit = kind === 'action' && /^[\da-f]{40}$/i.test(version ?? '');
  return isCommit ? version?.toLowerCase() : digest;
}

function labelOf({ kind, claimed, version }: Row): string | null | undefined {
  return kind === 'action' ? claimed : version;
}

/** A flaw is cited at the job that uses its action, or at the image that gives Go its version. */
function pinsBehind(matched: readonly Row[], rows: readonly Row[]): Row[] {
  const flaws = matched.filter(({ kind }) => kind === 'vuln');
  return rows.filter(({ kind, name, file, line }) =>
    flaws.some(
      (flaw) =>
        flaw.file === file &&
        flaw.line === line &&
        (kind === 'image' || (kind === 'action' && name.startsWith(flaw.name))),
    ),
  );
}

/** With the images and actions that the runtimes and flaws among them were read from. */
export function withImages(matched: readonly Row[], rows: readonly Row[]): Row[] {
  return [...matched, ...imagesBehind(matched, rows), ...pinsBehind(matched, rows)];
}

/** Finds a row of `now` that the change gave a new label, and the pin of a row of `old`. */
export function relabelled(
  { query, before }: Comparison,
  old: readonly Row[],
  now: readonly Row[],
): string | undefined {
  // A condition such as `node:latest` is about the label itself.
  if (!query.terms.some(({ kind, versions = '' }) => kind === 'vuln' || /\d/.test(versions)))
    return undefined;
  const pinned = old.filter((row) => pinOf(row) !== undefined);
  for (const row of surplus(now, before.rows)) {
    const was = pinned.find((one) => pinOf(one) === pinOf(row) && labelOf(one) !== labelOf(row));
    if (was)
      return `${describeRow(row)} keeps the ${row.kind === 'action' ? 'commit' : 'digest'} of ${describeRow(was)}`;
  }
  return undefined;
}
