import type { Access } from '@codegenie/accounts';
import type { Host } from '@codegenie/command-line';
import { openPrograms } from '@codegenie/exec-allowlist';
import { ALLOWLIST } from '../allowlist';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** While `work` runs, a signal aborts it rather than ending the process, so that it can roll back. */
export async function withAccess<Value>(
  { env }: Host,
  work: (access: Access & { readonly signal: AbortSignal }) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  for (const signal of SIGNALS) process.on(signal, abort);
  try {
    return await work({ programs: openPrograms(ALLOWLIST, env), env, signal: controller.signal });
  } finally {
    for (const signal of SIGNALS) process.off(signal, abort);
  }
}
