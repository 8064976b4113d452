import { CodegenieError } from '@codegenie/errors';
import { renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureFolder } from './atomic-write';
import { newHolderName } from './holder';
import { attempt } from './inspect';
import { holdersOf, release, tryToTake } from './lock';
import { PRIVATE_FILE_MODE } from './modes';
import { readFile } from './read-file';
import { writing } from './write-errors';

/** Well within the shortest lease of a holder. */
const RENEW_MS = 5000;
const POLL_MS = 50;

export interface LockOptions {
  /** What whoever waits for it is told. */
  readonly purpose: string;
  readonly timeoutMs: number;
  /** Called once for each holder that we have to wait for. */
  readonly onWait?: (holder: string) => void;
}

const held = new Set<() => void>();

function releaseAll(): void {
  for (const letGo of held) letGo();
}

function describeHolder(path: string): string | undefined {
  const [name] = holdersOf(path);
  const purpose = name === undefined ? undefined : readFile(join(path, name), 1000);
  return purpose?.ok
    ? `${String(purpose.value)} (process ${name?.split('_')[0] ?? ''})`
    : undefined;
}

async function take(path: string, { purpose, timeoutMs, onWait }: LockOptions): Promise<string> {
  const deadline = Date.now() + timeoutMs;
  let waitedFor: string | undefined;
  for (;;) {
    const holder = writing(path, () => tryToTake(path, purpose));
    if (holder !== undefined) return holder;
    const other = describeHolder(path) ?? waitedFor;
    if (Date.now() >= deadline) {
      throw new CodegenieError(
        'LOCK_TIMEOUT',
        `${path} is still held by ${other ?? 'another process'}`,
        'wait for that process, or end it',
      );
    }
    if (other !== undefined && other !== waitedFor) onWait?.(other);
    waitedFor = other;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS * (1 + Math.random())));
  }
}

/** Holds the lock at `path` for as long as `work` takes, hours if need be. It is released on exit too. */
export async function whileLocked<Value>(
  path: string,
  options: LockOptions,
  work: () => Promise<Value>,
): Promise<Value> {
  ensureFolder(dirname(path), PRIVATE_FILE_MODE);
  let holder = await take(path, options);
  // A holder's name says when it was last known to live.
  const renewal = setInterval(() => {
    const renewed = newHolderName();
    attempt(() => {
      renameSync(join(path, holder), join(path, renewed));
      holder = renewed;
    });
  }, RENEW_MS).unref();
  const letGo = (): void => {
    clearInterval(renewal);
    held.delete(letGo);
    if (held.size === 0) process.off('exit', releaseAll);
    release(path, holder);
  };
  if (held.size === 0) process.on('exit', releaseAll);
  held.add(letGo);
  try {
    return await work();
  } finally {
    letGo();
  }
}
