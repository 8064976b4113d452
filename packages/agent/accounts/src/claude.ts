import { CodegenieError, ok } from '@codegenie/errors';
import type { RunResult } from '@codegenie/exec-allowlist';
import * as z from 'zod';
import { environmentOf } from './adapters';
import { readClaudeUsage } from './claude-usage';
import { SIGNED_OUT, TIMEOUT_MS, type Access, type Reading, type Vendor } from './vendor';

const GRACE_MS = 1000;

const text = z.string().optional().catch(undefined);
const status = z.object({
  loggedIn: z.boolean(),
  email: text,
  orgId: text,
  subscriptionType: text,
});

function auth(home: string, args: readonly string[], access: Access): Promise<RunResult> {
  const { programs, env, signal, timeoutMs = TIMEOUT_MS } = access;
  const options = {
    cwd: home,
    env: environmentOf({ tool: 'claude', home }, env),
    signal,
    timeoutMs,
  };
  return programs.run('claude', ['auth', ...args], options);
}

/** It exits 1 when signed out, so only what it prints tells that from a failure. */
function statusIn({ stdout, exitCode }: RunResult): z.infer<typeof status> {
  try {
    return status.parse(JSON.parse(String(stdout)));
  } catch {
    throw new CodegenieError(
      'SIGN_IN_FAILED',
      `"claude auth status" printed no status (exit code ${exitCode ?? 'none'})`,
      'check that it runs, and that Claude Code is up to date',
    );
  }
}

async function read(home: string, access: Access): Promise<Reading> {
  const { loggedIn, email, orgId, subscriptionType } = statusIn(
    await auth(home, ['status', '--json'], access),
  );
  if (!loggedIn) return SIGNED_OUT;
  return {
    identity: { email, id: orgId, plan: subscriptionType },
    health: ok({ status: 'available', windows: [] }),
  };
}

async function logIn(home: string, { programs, env, signal }: Access): Promise<void> {
  signal?.throwIfAborted();
  const child = programs.attach('claude', ['auth', 'login'], {
    cwd: home,
    env: environmentOf({ tool: 'claude', home }, env),
  });
  const stop = (): void => {
    child.signal('SIGTERM');
    setTimeout(() => child.signal('SIGKILL'), GRACE_MS).unref();
  };
  signal?.addEventListener('abort', stop);
  const { exitCode } = await child.ended.finally(() => signal?.removeEventListener('abort', stop));
  if (exitCode !== 0)
    throw new CodegenieError('SIGN_IN_FAILED', '"claude auth login" did not succeed', 'try again');
}

export const CLAUDE: Vendor = {
  needsTerminal: true,
  loginFiles: ['.credentials.json'],
  profileFiles: ['.claude.json'],
  settingsFiles: ['settings.json'],
  read,
  readUsage: readClaudeUsage,
  logIn,
  async logOut(home, access): Promise<void> {
    await auth(home, ['logout'], access);
  },
};
