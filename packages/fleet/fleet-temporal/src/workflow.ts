// This runs in Temporal's sandbox and is replayed, so it imports nothing and reads no clock.
// All that it takes and gives is kept in the history: digests and numbers, and nothing else.

/** What one run of the workflow does: a page of a batch's jobs, from `first`. */
export interface Plan {
  /** The digest of the list of jobs in the store. */
  readonly batch: string;
  readonly total: number;
  readonly first: number;
  readonly pageSize: number;
  readonly inFlight: number;
}

export interface Ticket {
  readonly batch: string;
  readonly index: number;
}

/** A worker's answer. `rejected` is an error that every other job would meet too. */
export type Receipt =
  | { readonly kind: 'done' | 'rejected'; readonly digest: string }
  | { readonly kind: 'not-in-store' };

export type Ending = { readonly index: number } & (Receipt | { readonly kind: 'exhausted' });

/** What the workflow asks of Temporal. */
export interface WorkflowContext {
  /** Has a worker do a job, with retries. Undefined if they ran out. */
  perform(ticket: Ticket): Promise<Receipt | undefined>;
  /** Answers the caller's question: what has ended, but for the first `seen`? */
  onQuery(answer: (seen: number) => Ending[]): void;
  /** The caller says how many endings it has read. */
  onAcknowledged(take: (seen: number) => void): void;
  /** Whether `condition` came to hold in time. */
  waitFor(condition: () => boolean, timeoutMs: number): Promise<boolean>;
  continueAsNew(plan: Plan): Promise<void>;
}

export const ACTIVITY_OPTIONS = {
  heartbeatTimeout: 20_000,
  startToCloseTimeout: 2 * 3_600_000,
  retry: { maximumAttempts: 3, initialInterval: 1000 },
};

/** A caller that is silent for this long was killed. */
const CALLER_TIMEOUT_MS = 300_000;

export function pageEnd({ first, pageSize, total }: Plan): number {
  return Math.min(first + pageSize, total);
}

async function doPage(plan: Plan, context: WorkflowContext, endings: Ending[]): Promise<void> {
  let next = plan.first;
  const lane = async (): Promise<void> => {
    while (next < pageEnd(plan)) {
      const index = next++;
      const receipt = await context.perform({ batch: plan.batch, index });
      endings.push({ index, ...(receipt ?? { kind: 'exhausted' }) });
      if (receipt && receipt.kind !== 'done') next = Infinity;
    }
  };
  await Promise.all(Array.from({ length: Math.min(plan.inFlight, plan.pageSize) }, lane));
}

/**
 * Does one page, and continues as new only once the caller has read it. So no ending is lost
 * between two runs, and the workflow of a killed caller ends by itself.
 */
export async function gatherPage(plan: Plan, context: WorkflowContext): Promise<void> {
  const endings: Ending[] = [];
  let acknowledged = plan.first;
  context.onQuery((seen) => endings.slice(seen - plan.first));
  context.onAcknowledged((seen) => (acknowledged = Math.max(acknowledged, seen)));
  await doPage(plan, context, endings);
  const end = pageEnd(plan);
  const isRead = await context.waitFor(() => acknowledged >= end, CALLER_TIMEOUT_MS);
  if (isRead && end < plan.total) await context.continueAsNew({ ...plan, first: end });
}
