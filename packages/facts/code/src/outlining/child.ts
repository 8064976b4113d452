// One child process that outlines files, in the order in which they are sent.
import { startNodeChild } from '@codegenie/exec-allowlist';
import { tmpdir } from 'node:os';
import type { Job, JobResult } from './job';

const LONGEST_SILENCE_MS = 5000;

/** A child says `[]` once it has started. After that, each message answers the oldest one that it was sent. A job that threw has null. */
export type Replies = readonly (JobResult | null)[];

export type Ending =
  | { readonly kind: 'answered'; readonly replies: Replies }
  | { readonly kind: 'never_started' }
  | { readonly kind: 'died'; readonly signal: string | null };

export interface Child {
  run(jobs: readonly Job[]): Promise<Ending>;
  /** The size of the jobs that it has not answered. */
  backlogBytes(): number;
  isAlive(): boolean;
  kill(): void;
}

export function sizeOf(jobs: readonly Pick<Job, 'bytes'>[]): number {
  return jobs.reduce((sum, { bytes }) => sum + bytes.length, 0);
}

/** A `watched` child ends itself over its budget. Any other is ended from here once it falls silent. */
export function startChild(program: string, kind: 'plain' | 'watched'): Child {
  const waiting: { bytes: number; end: (ending: Ending) => void }[] = [];
  let backlogBytes = 0;
  let hasStarted = false;
  let death: Ending | undefined;

  function onMessage(replies: unknown): void {
    const oldest = hasStarted ? waiting.shift() : undefined;
    hasStarted = true;
    silence.refresh();
    backlogBytes -= oldest?.bytes ?? 0;
    oldest?.end({ kind: 'answered', replies: replies as Replies });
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

  return {
    run: (jobs) =>
      new Promise((end) => {
        if (death) return end(death);
        const bytes = sizeOf(jobs);
        if (waiting.push({ bytes, end }) === 1) silence.refresh();
        backlogBytes += bytes;
        child.send(jobs);
      }),
    backlogBytes: () => backlogBytes,
    isAlive: () => death === undefined,
    kill: () => child.kill(),
  };
}
