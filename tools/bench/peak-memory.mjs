// The most memory that a Node process and its children hold at one time. It reads Linux's /proc.
import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const SAMPLE_EVERY_MS = 5;

function textOf(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    // The process has just ended.
    return '';
  }
}

/** Each thread lists those that it started. */
function childrenOf(pid) {
  try {
    return readdirSync(`/proc/${pid}/task`).flatMap((thread) =>
      textOf(`/proc/${pid}/task/${thread}/children`).split(' ').filter(Boolean),
    );
  } catch {
    return [];
  }
}

/** Until it starts its own program, a child shows its parent's memory. */
function residentKb(pid, parentCommand) {
  const command = textOf(`/proc/${pid}/cmdline`);
  if (command === parentCommand) return 0;
  const own = Number(/VmRSS:\s+(\d+)/.exec(textOf(`/proc/${pid}/status`))?.[1] ?? 0);
  return childrenOf(pid).reduce((sum, child) => sum + residentKb(child, command), own);
}

export async function peakMemoryMb(args, env) {
  const child = spawn(process.execPath, args, { env, stdio: 'ignore' });
  let peakKb = 0;
  while (child.exitCode === null && child.signalCode === null) {
    peakKb = Math.max(peakKb, residentKb(child.pid));
    await sleep(SAMPLE_EVERY_MS);
  }
  return peakKb / 1024;
}
