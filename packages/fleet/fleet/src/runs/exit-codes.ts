export const FleetExit = { Clean: 0, Failed: 1, Attention: 2, Skipped: 3, Overridden: 4 } as const;

export const FLEET_EXIT_MEANINGS: Readonly<Record<number, string>> = {
  [FleetExit.Clean]: 'clean',
  [FleetExit.Failed]: 'failed',
  [FleetExit.Attention]: 'needs attention',
  [FleetExit.Skipped]: 'something was skipped',
  [FleetExit.Overridden]: 'a check was overridden',
};

export interface Signs {
  /** `minor` ranks below a skip or an override. */
  readonly attention: 'major' | 'minor' | 'none';
  readonly hasSkips: boolean;
  readonly hasOverrides: boolean;
}

export function exitCodeFor({ attention, hasSkips, hasOverrides }: Signs): number {
  if (attention === 'major') return FleetExit.Attention;
  if (hasSkips) return FleetExit.Skipped;
  if (hasOverrides) return FleetExit.Overridden;
  return attention === 'minor' ? FleetExit.Attention : FleetExit.Clean;
}
