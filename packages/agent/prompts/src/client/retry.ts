import type { Completion } from './completion';

const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 8000;
/** Asked to wait longer than this, we report the failure instead. */
const LONGEST_ASKED_MS = 120_000;

export interface Refused {
  readonly status: number;
  readonly headers: Pick<Headers, 'get'>;
  readonly completion: Completion | undefined;
}

function askedWait({ headers }: Refused, now: number): number | undefined {
  const inMs = headers.get('retry-after-ms');
  const after = headers.get('retry-after') ?? '';
  const waits = [
    Number(inMs || Number.NaN),
    Number(after || Number.NaN) * 1000,
    Date.parse(after) - now,
  ];
  const wait = waits.find((ms) => Number.isFinite(ms));
  return wait === undefined ? undefined : Math.max(0, wait);
}

function isPassing(refused: Refused, isAskedToWait: boolean): boolean {
  const { status, headers } = refused;
  const error = refused.completion?.error;
  const advice = headers.get('x-should-retry');
  if (advice === 'true' || advice === 'false') return advice === 'true';
  if (error?.code === 'insufficient_quota' || error?.type === 'insufficient_quota') return false;
  return status === 402 ? isAskedToWait : [408, 409, 429].includes(status) || status >= 500;
}

/** How long to wait before another try, or undefined if none would help. No `refused` is a lost connection. */
export function retryWait(
  refused: Refused | undefined,
  retriesSoFar: number,
  now: number,
  chance: number,
): number | undefined {
  const asked = refused && askedWait(refused, now);
  if (refused && (!isPassing(refused, asked !== undefined) || (asked ?? 0) > LONGEST_ASKED_MS))
    return undefined;
  return (
    asked ?? Math.min(FIRST_WAIT_MS * 2 ** retriesSoFar, LONGEST_BACKOFF_MS) * (1 - chance / 4)
  );
}
