import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';

const running = new Set<() => void>();

function killAll(): void {
  for (const kill of running) kill();
}

/** Starts a process in a group of its own, so that `kill` also ends whatever it has started. */
export function startGroup(
  path: string,
  args: readonly string[],
  options: Pick<SpawnOptions, 'cwd' | 'env' | 'stdio' | 'serialization'>,
): { child: ChildProcess; kill: () => void } {
  const child = spawn(path, args, { ...options, shell: false, detached: true });
  const kill = (): void => {
    if (!running.delete(kill)) return;
    if (running.size === 0) process.off('exit', killAll);
    try {
      if (child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The group has already ended.
    }
  };
  if (running.size === 0) process.on('exit', killAll);
  running.add(kill);
  child.once('exit', kill).once('error', kill);
  return { child, kill };
}
