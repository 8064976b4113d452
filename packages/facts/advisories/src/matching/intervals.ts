// OSV's ranges are lists of events. Sorted and walked, they give the intervals that are affected.
import type { RangeEvent } from '../advisory';

/** Undefined unless both are versions. */
export type Order = (a: string, b: string) => number | undefined;

export interface Interval {
  /** Inclusive. Absent if it is below every version. */
  readonly from?: string;
  readonly to?: string;
  /** Whether `to` is affected itself. */
  readonly isClosed?: boolean;
}

/** The specification is silent on ties. This way a version that is both fixed and introduced is affected. */
const AMONG_EQUALS = ['fixed', 'introduced', 'last_affected'];

/** `0` stands below every version, prereleases of 0.0.0 too, and is never parsed. */
function isStart([kind, version]: RangeEvent): boolean {
  return kind === 'introduced' && version === '0';
}

function isEndless([kind, version]: RangeEvent): boolean {
  return kind === 'limit' && version === '*';
}

function walk(
  events: readonly RangeEvent[],
  compare: (a: string, b: string) => number,
): Interval[] {
  const sorted = events
    .filter((event) => event[0] !== 'limit' && !isStart(event))
    .sort((a, b) => compare(a[1], b[1]) || AMONG_EQUALS.indexOf(a[0]) - AMONG_EQUALS.indexOf(b[0]));
  const intervals: Interval[] = [];
  let open: Interval | undefined = events.some(isStart) ? {} : undefined;
  for (const [kind, version] of sorted) {
    if (kind === 'introduced') open ??= { from: version };
    else if (open) {
      intervals.push({ ...open, to: version, isClosed: kind === 'last_affected' });
      open = undefined;
    }
  }
  return open ? [...intervals, open] : intervals;
}

/** Undefined if the range has no start, or a bound that is no version. */
export function intervalsOf(events: readonly RangeEvent[], order: Order): Interval[] | undefined {
  const isReadable = (event: RangeEvent): boolean =>
    isStart(event) || isEndless(event) || order(event[1], event[1]) === 0;
  if (!events.every(isReadable) || !events.some(([kind]) => kind === 'introduced'))
    return undefined;
  const compare = (a: string, b: string): number => order(a, b) ?? 0;
  const intervals = walk(events, compare);
  const limits = events.filter(([kind]) => kind === 'limit');
  const limit = limits.some(isEndless)
    ? undefined
    : limits
        .map(([, version]) => version)
        .sort(compare)
        .at(-1);
  if (limit === undefined) return intervals;
  return intervals
    .filter(({ from }) => from === undefined || compare(from, limit) < 0)
    .map((one) =>
      one.to !== undefined && compare(one.to, limit) < 0 ? one : { from: one.from, to: limit },
    );
}

/** Undefined if that takes a comparison, and this is no version. */
export function holds(
  { from, to, isClosed }: Interval,
  version: string,
  order: Order,
): boolean | undefined {
  const afterStart = from === undefined ? 1 : order(version, from);
  const afterEnd = to === undefined ? -1 : order(version, to);
  if (afterStart === undefined || afterEnd === undefined) return undefined;
  return afterStart >= 0 && (afterEnd < 0 || (afterEnd === 0 && isClosed === true));
}
