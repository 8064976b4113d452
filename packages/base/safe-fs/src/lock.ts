import { CodegenieError, systemCodeOf } from '@codegenie/errors';
import {
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryPathIn } from './atomic-write';
import { isHolderAlive, newHolderName } from './holder';
import { attempt, kindOf } from './inspect';
import { linkError, writing } from './write-errors';

// A lock is a folder that holds one file, named for its holder. Renaming a folder onto it succeeds
// only while it is absent or empty, and a dead holder is removed by name. So two processes that
// both find it dead cannot take the lock from each other.

const DEFAULT_TIMEOUT_MS = 60_000;

/** Our own holders whose files could not be removed. We are alive, but must not wait for them. */
const unreleased = new Set<string>();

function isHolding(holder: string): boolean {
  return !unreleased.has(holder) && isHolderAlive(holder);
}

export function release(path: string, holder: string): void {
  try {
    unlinkSync(join(path, holder));
  } catch {
    unreleased.add(holder);
  }
  attempt(() => rmdirSync(path));
}

export function holdersOf(path: string): string[] {
  return attempt(() => readdirSync(path)) ?? [];
}

function clearAbandoned(path: string): void {
  const kind = kindOf(path);
  if (kind === 'link') throw linkError(path);
  if (kind === 'missing') return;
  if (kind !== 'folder') attempt(() => unlinkSync(path));
  for (const holder of holdersOf(path)) {
    if (!isHolding(holder)) rmSync(join(path, holder), { recursive: true, force: true });
  }
}

export function tryToTake(path: string, purpose: string = ''): string | undefined {
  clearAbandoned(path);
  const claim = temporaryPathIn(dirname(path));
  const holder = newHolderName();
  mkdirSync(claim);
  try {
    writeFileSync(join(claim, holder), purpose);
    renameSync(claim, path);
    return holder;
  } catch (error) {
    rmSync(claim, { recursive: true, force: true });
    if (['ENOTEMPTY', 'EEXIST'].includes(systemCodeOf(error) ?? '')) return undefined;
    throw error;
  }
}

/** Whether a live process holds the lock. This writes nothing. */
export function isLocked(path: string): boolean {
  return holdersOf(path).some(isHolding);
}

/**
 * Runs `action` while holding the lock at `path`. It is synchronous on purpose: no signal handler
 * or timer can run in the middle of it, so Ctrl-C never leaves the lock behind.
 */
export async function withLock<Value>(
  path: string,
  action: () => Value,
  timeoutMs: number = DEFAULT_TIMEOUT_MS,
): Promise<Value> {
  const deadline = Date.now() + timeoutMs;
  let holder: string | undefined;
  while ((holder = writing(path, () => tryToTake(path))) === undefined) {
    if (Date.now() > deadline) {
      const pid = holdersOf(path)[0]?.split('_')[0] ?? 'unknown';
      throw new CodegenieError(
        'LOCK_TIMEOUT',
        `${path} is still held by process ${pid}`,
        'wait for that process, or end it',
      );
    }
    await new Promise((resolve) => setTimeout(resolve, 2 + Math.random() * 15));
  }
  try {
    return action();
  } finally {
    release(path, holder);
  }
}
