import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** A process that has ended may linger as a zombie where nothing reaps it. */
export function isRunning(pid: number): boolean {
  if (!existsSync('/proc/self'))
    return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)]).stdout.toString());
  return /\) [^ZX] /.test(spawnSync('cat', [`/proc/${String(pid)}/stat`]).stdout.toString());
}
