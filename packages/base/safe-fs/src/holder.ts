import { systemCodeOf } from '@codegenie/errors';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { attempt } from './inspect';

/** A process on another machine, or in another container, cannot be asked whether it lives. */
const FOREIGN_LEASE_MS = 30_000;
/** Past this, a live process with the holder's id is taken to be a later one that reuses it. */
const LOCAL_LEASE_MS = 600_000;

let cachedScope: string | undefined;

/** Names the space in which our process ids mean something. */
function scope(): string {
  cachedScope ??= `${attempt(() => readlinkSync('/proc/self/ns/pid')) ?? ''}${hostname()}`
    .replace(/[\W_]/g, '')
    .slice(0, 60);
  return cachedScope;
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) === 'EPERM';
  }
  const isZombie = /\) Z /.test(attempt(() => readFileSync(`/proc/${pid}/stat`, 'latin1')) ?? '');
  return !isZombie;
}

/** A name for a lock or a temporary file, from which others can tell whether it was abandoned. */
export function newHolderName(): string {
  return [process.pid, Date.now(), scope(), Math.random().toString(36).slice(2, 10)].join('_');
}

export function isHolderAlive(name: string): boolean {
  const [, pid, since, holderScope] = /(\d+)_(\d+)_([^_]*)_\w*(?:\.tmp)?$/.exec(name) ?? [];
  if (pid === undefined) return false;
  const age = Math.abs(Date.now() - Number(since));
  return holderScope === scope()
    ? age < LOCAL_LEASE_MS && isRunning(Number(pid))
    : age < FOREIGN_LEASE_MS;
}
