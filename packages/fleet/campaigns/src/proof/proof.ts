// Decides whether a change fixed what a campaign's conditions matched. Less knowledge is never
// proof: a row that went with its file, its lock or its readability has not been fixed.
import { err, ok, type Result } from '@codegenie/errors';
import { judge, type Judgement, type Query, type Row } from '@codegenie/inventory';
import { describeRow, type Snapshot } from '../matches';
import { matchedIn, surplus, type Comparison } from './comparison';
import { lostFile, newlyUnread } from './files';
import { newlyHidden } from './gaps';
import { lostLock } from './locks';
import { relabelled, withImages } from './pins';
import { isUnversioned, lostRuntime } from './runtimes';

type Finding =
  /** `doubts` were only possible before the change, and are as they were. */
  | { readonly kind: 'fixed'; readonly doubts: readonly Row[] }
  | { readonly kind: 'unproven' | 'unfixed'; readonly problem: string };

function stillHolding({ verdict, rows }: Judgement, row: Row | undefined = rows[0]): string {
  const claim = `the condition ${verdict === 'yes' ? 'still holds' : 'may still hold'}`;
  if (!row) return claim;
  return `${claim}: ${describeRow(row)}${isUnversioned(row) ? ' has no version that can be read' : ''}`;
}

function examine(comparison: Comparison): Finding {
  const { query, before, after } = comparison;
  const matched = matchedIn(query, before.rows);
  const still = judge(query, after.rows);
  const [offender] = [
    ...still.rows.filter(({ match }) => match === 'yes'),
    ...surplus(still.rows, matched),
  ];
  const fixed = surplus(matched, still.rows);
  if (offender || fixed.length === 0)
    return { kind: 'unfixed', problem: stillHolding(still, offender) };
  const loss =
    lostLock(comparison, fixed) ??
    lostFile(comparison, fixed) ??
    relabelled(comparison, withImages(fixed, before.rows), after.rows) ??
    lostRuntime(comparison, fixed) ??
    newlyHidden(comparison);
  return loss === undefined
    ? { kind: 'fixed', doubts: still.rows }
    : { kind: 'unproven', problem: `that is no proof: ${loss}` };
}

/** With `not`, the change has to bring about every condition. */
function provePresence(whole: Comparison, each: readonly Comparison[]): Result<Row[], string> {
  const { query, before, after } = whole;
  const still = judge({ ...query, definite: false }, after.rows);
  if (still.verdict !== 'no') return err(stillHolding(still));
  const loss = each
    .map((one) =>
      relabelled(one, before.rows, withImages(matchedIn(one.query, after.rows), after.rows)),
    )
    .find((found) => found !== undefined);
  return loss === undefined ? ok([]) : err(`that is no proof: ${loss}`);
}

/** Gives the possible matches that the change left alone, or why it is no fix. */
export function prove(
  query: Query,
  before: Snapshot,
  after: Snapshot,
): Result<readonly Row[], string> {
  const unread = newlyUnread({ query, before, after });
  if (unread !== undefined) return err(unread);
  if (query.terms.length === 0) return ok([]);
  // `definite` only chooses repositories. Here it would let a match pass by becoming doubtful.
  const each = query.terms.map((term) => ({
    query: { ...query, terms: [term], not: false, definite: false },
    before,
    after,
  }));
  if (query.not) return provePresence({ query, before, after }, each);
  // A repository has to meet every condition, so it is enough to end one.
  const findings = each.map(examine);
  const [doubts] = findings
    .flatMap((finding) => (finding.kind === 'fixed' ? [finding.doubts] : []))
    .sort((a, b) => a.length - b.length);
  if (doubts) return ok(doubts);
  const failures = findings.filter((finding) => finding.kind !== 'fixed');
  return err((failures.find(({ kind }) => kind === 'unproven') ?? failures[0])?.problem ?? '');
}
