import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for what another process brings about. Keep `seconds` below the test's own timeout. */
export async function until(condition: () => unknown, seconds = 30): Promise<void> {
  const deadline = Date.now() + seconds * 1000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`never came true: ${String(condition)}`);
    await sleep(20);
  }
}
