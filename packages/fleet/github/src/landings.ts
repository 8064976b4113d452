import type { Channel } from './channel';
import { hasFailed, hasPassed, readChecks, type Check } from './checks';
import { mapKnown, type Known } from './query';

/** The checks on the commit that a pull request was merged as. */
export interface Landing {
  /** Undefined if it is not merged. */
  readonly commit: string | undefined;
  /** `none` may also mean that they have not started. */
  readonly checks: 'failed' | 'pending' | 'passed' | 'none';
  readonly failed: readonly string[];
}

function stateOf(checks: readonly Check[]): Landing['checks'] {
  if (checks.length === 0) return 'none';
  if (checks.some(hasFailed)) return 'failed';
  return checks.every(hasPassed) ? 'passed' : 'pending';
}

export async function readLandings(
  channel: Channel,
  pullIds: readonly string[],
): Promise<Known<Landing>[]> {
  return mapKnown(await readChecks(channel, pullIds, 'merge'), (commit) => ({
    commit: commit?.oid,
    checks: stateOf(commit?.checks ?? []),
    failed: commit?.checks.filter(hasFailed).map(({ name }) => name) ?? [],
  }));
}
