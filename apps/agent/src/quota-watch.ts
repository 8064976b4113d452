// A launcher cannot see what the tool prints, so it asks the vendor whether the account has run out.
// It never does so before the tool starts, and loads the code for asking only when it has to.
import type { Account, AccountBook } from '@codegenie/accounts';
import { openPrograms, type Environment } from '@codegenie/exec-allowlist';
import { ALLOWLIST } from './allowlist';

const POLL_MS = 5 * 60_000;
/** A shorter run that succeeded, such as `--help`, used no quota to speak of. */
const SHORTEST_SESSION_MS = 2000;

export interface QuotaWatch {
  /** Call it when the tool has exited. It never rejects. */
  end(exitCode: number): Promise<void>;
}

export function watchQuota(book: AccountBook, account: Account, env: Environment): QuotaWatch {
  async function ask(): Promise<void> {
    const { checkQuota, hasAlternative } = await import('@codegenie/accounts');
    if (hasAlternative(book.registry.read(), account))
      await checkQuota(book, account, { programs: openPrograms(ALLOWLIST, env), env });
  }
  // The session's output and exit code belong to the tool, whatever goes wrong here.
  const check = (): Promise<void> => ask().catch(() => undefined);
  // Claude Code's status line reports during a session, but there is none with `-p`.
  const needsPolling = account.tool === 'codex';
  const timer = needsPolling ? setInterval(() => void check(), POLL_MS).unref() : undefined;
  const startedAt = Date.now();
  return {
    async end(exitCode): Promise<void> {
      clearInterval(timer);
      const wasSession = Date.now() - startedAt >= SHORTEST_SESSION_MS;
      if (exitCode !== 0 || (needsPolling && wasSession)) await check();
    },
  };
}
