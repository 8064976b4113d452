// Whether the entries of advisories for one package take in a version, or any of a declared range.
import { compileCondition, isRange, type Scheme } from '@codegenie/versions';
import type { Affected } from '../advisory';
import { holds, intervalsOf, type Interval, type Order } from './intervals';

/**
 * A version is `affected`, or else the whole of a declared range is, or a part of it. It cannot be told
 * if the package's version or the advisory's bounds cannot be read.
 */
export type Match =
  'affected' | 'whole_range' | 'part_of_range' | 'unknown_version' | 'unclear_advisory';

export interface Versions {
  readonly intervals: readonly Interval[];
  readonly listed: readonly string[];
  /** The versions that are said to fix it. */
  readonly fixes: readonly string[];
  /** A range could not be read, or an entry has neither a range nor a list. */
  readonly isUnclear: boolean;
}

export function versionsOf(entries: readonly Affected[], order: Order): Versions {
  const ranges = entries.flatMap((entry) => entry.ranges ?? []);
  const intervals = ranges.map((events) => intervalsOf(events, order));
  return {
    intervals: intervals.flatMap((some) => some ?? []),
    listed: entries.flatMap(({ versions }) => versions ?? []),
    fixes: ranges.flat().flatMap(([kind, version]) => (kind === 'fixed' ? version : [])),
    isUnclear: intervals.includes(undefined) || entries.some((one) => !one.ranges && !one.versions),
  };
}

export function coversAll({ intervals }: Versions): boolean {
  return intervals.some(({ from, to }) => from === undefined && to === undefined);
}

export function matchVersion(versions: Versions, version: string, order: Order): Match | undefined {
  const inside = versions.intervals.map((interval) => holds(interval, version, order));
  const isListed = (one: string): boolean => one === version || order(one, version) === 0;
  if (inside.includes(true) || versions.listed.some(isListed)) return 'affected';
  if (inside.includes(undefined)) return 'unknown_version';
  return versions.isUnclear ? 'unclear_advisory' : undefined;
}

function conditionOf({ from, to, isClosed }: Interval): string {
  return [from && `>=${from}`, to && `${isClosed ? '<=' : '<'}${to}`].filter(Boolean).join(', ');
}

export function matchRange(
  versions: Versions,
  range: string | null | undefined,
  scheme: Scheme,
): Match | undefined {
  if (coversAll(versions)) return 'whole_range';
  if (typeof range !== 'string' || !isRange(scheme, range)) return 'unknown_version';
  const verdicts = [
    ...versions.intervals.map(conditionOf),
    ...versions.listed.map((version) => `=${version}`),
  ].map((condition) => compileCondition(scheme, condition)?.({ range }));
  if (verdicts.includes('yes')) return 'whole_range';
  if (verdicts.includes('possible')) return 'part_of_range';
  return versions.isUnclear ? 'unclear_advisory' : undefined;
}
