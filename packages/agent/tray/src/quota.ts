import {
  availabilityOf,
  describeAvailability,
  spanOf,
  type Account,
  type Snapshot,
  type UsageWindow,
} from '@codegenie/accounts';

export interface AccountState {
  readonly account: Account;
  readonly isDefault: boolean;
  /** Its health, if that is fresh. An old figure is not shown as if it were current. */
  readonly fresh: Snapshot | undefined;
}

export interface Gauge {
  readonly level: 'unknown' | 'fine' | 'low' | 'exhausted' | 'signed_out';
  /** Of the fullest window, from 0 to 100. */
  readonly usedPercent: number;
}

const LOW_FROM_PERCENT = 80;
const BAR_WIDTH = 10;

const usedOf = (window: UsageWindow): number => Math.min(100, Math.max(0, window.used_percent));
const hasReset = ({ resets_at: at }: UsageWindow, now: number): boolean => at !== null && at <= now;

export function gaugeOf(fresh: Snapshot | undefined, now: number): Gauge {
  const { kind } = availabilityOf(fresh, now);
  if (kind === 'signed_out') return { level: kind, usedPercent: 0 };
  if (kind === 'exhausted') return { level: kind, usedPercent: 100 };
  const used = fresh?.windows.filter((window) => !hasReset(window, now)).map(usedOf) ?? [];
  if (used.length === 0) return { level: 'unknown', usedPercent: 0 };
  const usedPercent = Math.max(...used);
  return { level: usedPercent >= LOW_FROM_PERCENT ? 'low' : 'fine', usedPercent };
}

export function summaryOf(fresh: Snapshot | undefined, now: number): string {
  const { level, usedPercent } = gaugeOf(fresh, now);
  if (level === 'unknown') return 'usage unknown';
  return level === 'fine' || level === 'low'
    ? `${Math.round(usedPercent)}% used`
    : describeAvailability(availabilityOf(fresh, now), now);
}

/** The bar comes first, so that bars line up in a proportional font. */
export function lineOf(window: UsageWindow, now: number): string {
  const span = window.minutes === null ? 'quota' : spanOf(window.minutes * 60_000);
  if (hasReset(window, now)) return `${span} has reset`;
  const filled = Math.round((usedOf(window) * BAR_WIDTH) / 100);
  const bar = '▰'.repeat(filled) + '▱'.repeat(BAR_WIDTH - filled);
  const reset = window.resets_at === null ? '' : `, resets in ${spanOf(window.resets_at - now)}`;
  return `${bar}  ${Math.round(usedOf(window))}% of ${span}${reset}`;
}
