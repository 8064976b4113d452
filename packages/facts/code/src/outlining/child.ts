// One child process that outlines files, in the order in which they are sent.
import { startNodeChild } from '@codegenie/exec-allowlist';
import { tmpdir } from 'node:os';
import type { Job, JobResult } from './job';

const LONGEST_SILENCE_MS = 5000;
/** Each message costs a turn of both event loops. */
const BYTES_PER_MESSAGE = 2 ** 17;

/** A child says `[]` once it has started. After that, each message answers the oldest jobs. A job that threw has null. */
export type Replies = readonly (JobResult | null)[];

export type Ending =
  | { readonly kind: 'answered'; readonly result: JobResult | null }
  | { readonly kind: 'never_started' }
  | { readonly kind: 'died'; readonly signal: string | null };

export interface Child {
  run(job: Job): Promise<Ending>;
  /** The size of the jobs that it has not answered. */
  backlogBytes(): number;
  isAlive(): boolean;
  kill(): void;
}

/** A `watched` child ends itself over its budget. Any other is ended from here once it falls silent. */
export function startChild(program: string, kind: 'plain' | 'watched'): Child {
  const waiting: { bytes: number; end: (ending: Ending) => void }[] = [];
  let unsent: Job[] = [];
  let backlogBytes = 0;
  let hasStarted = false;
  let death: Ending | undefined;

  function onMessage(json: unknown): void {
    hasStarted = true;
    silence.refresh();
    const replies = JSON.parse(json as string) as Replies;
    waiting.splice(0, replies.length).forEach(({ bytes, end }, at) => {
      backlogBytes -= bytes;
      end({ kind: 'answered', result: replies[at] ?? null });
    });
  }

  const options = {
    cwd: tmpdir(),
    heapMb: Infinity,
    serialization: 'advanced',
    onMessage,
  } as const;
  const child = startNodeChild(program, kind === 'watched' ? [kind] : [], options);
  const silence = setTimeout(
    () => kind === 'plain' && waiting.length > 0 && child.kill(),
    LONGEST_SILENCE_MS,
  ).unref();
  void child.ended.then(({ signal }) => {
    clearTimeout(silence);
    death =
      hasStarted || signal === 'SIGKILL' ? { kind: 'died', signal } : { kind: 'never_started' };
    for (const { end } of waiting.splice(0)) end(death);
  });

  function send(): void {
    if (unsent.length > 0) child.send(unsent);
    unsent = [];
  }

  return {
    run: (job) =>
      new Promise((end) => {
        if (death) return end(death);
        if (waiting.push({ bytes: job.bytes.length, end }) === 1) silence.refresh();
        backlogBytes += job.bytes.length;
        if (unsent.push(job) === 1) setImmediate(send);
        if (unsent.reduce((sum, { bytes }) => sum + bytes.length, 0) > BYTES_PER_MESSAGE) send();
      }),
    backlogBytes: () => backlogBytes,
    isAlive: () => death === undefined,
    kill: () => child.kill(),
  };
}
