// A row also stops matching when its file is deleted, set aside or no longer readable.
import type { Row } from '@codegenie/inventory';
import { describeRow, type Snapshot } from '../matches';
import { matchedIn, surplusBy, type Comparison } from './comparison';

/** Every other warning about a file means that some of it went unread. */
const STILL_READ = ['RIVAL_LOCKS', 'UNRESOLVED_EXTENDS'];
const BROKEN = ['BAD_SYNTAX', 'BAD_SHAPE'];

interface Warning {
  readonly code: string;
  readonly file?: string;
}

function newWarnings(before: Snapshot, after: Snapshot): Warning[] {
  const warningsIn = ({ collected }: Snapshot): Warning[] =>
    Object.values(collected.outputs).flatMap(({ warnings }) => warnings);
  const key = ({ code, file }: Warning): string => JSON.stringify([code, file]);
  return surplusBy(warningsIn(after), warningsIn(before), key);
}

/** Without conditions, nothing rests on what goes unread, and only a broken file counts. */
export function newlyUnread({ query, before, after }: Comparison): string | undefined {
  const counts = (code: string): boolean =>
    query.terms.length === 0 ? BROKEN.includes(code) : !STILL_READ.includes(code);
  const found = newWarnings(before, after).find(({ code, file }) => file && counts(code));
  return found && `the change leaves ${found.file ?? ''} unreadable`;
}

/** Whether a file that is new says the same kind of thing, as after a rename. */
export function hasMoved(row: Row, { query, before, after }: Comparison): boolean {
  const known = new Set(before.collected.files);
  return after.rows.some(
    ({ kind, name, role, file }) =>
      kind === row.kind &&
      name === row.name &&
      (role === 'main' || query.all) &&
      file !== null &&
      !known.has(file),
  );
}

export function lostFile(comparison: Comparison, matched: readonly Row[]): string | undefined {
  const { query, before, after } = comparison;
  const present = new Set(after.collected.files);
  // What becomes of a lockfile is judged apart.
  const locks = new Set(before.facts.dependencies?.lockfiles.map(({ file }) => file));
  const cited = matched.filter(({ kind, file }) => kind !== 'path' && file !== null);
  const gone = cited.find(
    (row) =>
      !present.has(row.file ?? '') && !locks.has(row.file ?? '') && !hasMoved(row, comparison),
  );
  if (gone) return `${describeRow(gone)} went with its file`;
  const files = new Set(cited.map(({ file }) => file));
  const setAside = matchedIn({ ...query, all: true }, after.rows).find(
    ({ role, file }) => !query.all && role !== 'main' && files.has(file),
  );
  if (setAside) return `${describeRow(setAside)} is still there, but no longer counts as main code`;
  const warned = newWarnings(before, after).find(
    ({ code, file = '' }) => code !== 'RIVAL_LOCKS' && files.has(file),
  );
  return warned && `${warned.file ?? ''} is no longer fully read`;
}
