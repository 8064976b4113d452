import { setTimeout as sleep } from 'node:timers/promises';
import type { Download, Reply, Transport } from './gh';
import { answerIn, pauseIn, type Answer } from './reply';

const MUTATION_GAP_MS = 1000;
const FIRST_BLIND_PAUSE_MS = 60_000;
/** So that a write whose answer was lost has landed before anyone looks for it. */
const AFTER_LOSS_MS = 2000;
const LONGEST_PAUSE_MS = 3_660_000;
const NO_DOWNLOAD: Reply = { status: 0, headers: {}, body: 'nothing can download it' };

export interface Clock {
  now(): number;
  sleep(ms: number): Promise<void>;
}

export interface ChannelOptions {
  readonly transport: Transport;
  /** Without it, the logs of checks are not known. */
  readonly download?: Download;
  readonly clock?: Clock;
  /** Told of each wait that GitHub asks for. */
  readonly onPause?: (seconds: number) => void;
}

/** Sends each request once, and no sooner than GitHub allows. */
export interface Channel {
  readonly clock: Clock;
  /** For each query, the largest batch that GitHub has been able to answer, if it failed a larger one. */
  readonly batchLimits: Map<string, number>;
  send(query: string, variables: object): Promise<Answer>;
  download(path: string): Promise<Reply>;
  /** Waits until a mutation could go at once. */
  readyToMutate(): Promise<void>;
}

export function openChannel({
  transport,
  download = (): Promise<Reply> => Promise.resolve(NO_DOWNLOAD),
  onPause,
  clock = { now: Date.now, sleep },
}: ChannelOptions): Channel {
  let anyAt = 0;
  let mutationAt = 0;
  let blindPauseMs = FIRST_BLIND_PAUSE_MS;
  async function waitFor(time: () => number): Promise<void> {
    while (time() > clock.now()) await clock.sleep(time() - clock.now());
  }
  const readyToMutate = (): Promise<void> => waitFor(() => Math.max(anyAt, mutationAt));
  function pause(askedMs: number): void {
    const ms = Math.min(askedMs, LONGEST_PAUSE_MS);
    if (anyAt <= clock.now()) onPause?.(Math.ceil(ms / 1000));
    anyAt = Math.max(anyAt, clock.now() + ms);
  }
  async function send(query: string, variables: object): Promise<Answer> {
    const isMutation = query.startsWith('mutation');
    await (isMutation ? readyToMutate() : waitFor(() => anyAt));
    const reply = await transport({ query, variables });
    const answer = answerIn(reply, clock.now());
    const askedMs = pauseIn(reply, clock.now());
    if (isMutation)
      mutationAt = clock.now() + (answer.kind === 'lost' ? AFTER_LOSS_MS : MUTATION_GAP_MS);
    if (askedMs !== undefined) pause(askedMs);
    else if (answer.kind === 'limited') pause(blindPauseMs);
    blindPauseMs = answer.kind === 'limited' ? blindPauseMs * 2 : FIRST_BLIND_PAUSE_MS;
    return answer;
  }
  return {
    clock,
    batchLimits: new Map(),
    send,
    readyToMutate,
    download: (path) => waitFor(() => anyAt).then(() => download(path)),
  };
}
