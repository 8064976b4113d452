import { ok } from '@codegenie/errors';
import { withCodex, type CodexClient, type RateLimits } from './codex-client';
import type { Health } from './health';
import { SIGNED_OUT, type Reading, type Vendor } from './vendor';

const LAPSED = /account authentication required|sign in again|\b401 Unauthorized/i;

function healthOf({ ordinaryUsageAllowed, rateLimits: limits }: RateLimits): Health {
  const windows = [limits.primary, limits.secondary]
    .flatMap((window) => window ?? [])
    .map(({ usedPercent, windowDurationMins, resetsAt }) => ({
      minutes: windowDurationMins ?? null,
      used_percent: usedPercent,
      resets_at: resetsAt ? resetsAt * 1000 : null,
    }));
  const hasCredits = Boolean(limits.credits?.hasCredits || limits.credits?.unlimited);
  const isStopped =
    Boolean(limits.rateLimitReachedType || limits.spendControlReached) ||
    (!hasCredits && windows.some((window) => window.used_percent >= 100));
  // The backend's own verdict, where it gives one, beats what the figures suggest.
  return { status: (ordinaryUsageAllowed ?? !isStopped) ? 'available' : 'exhausted', windows };
}

async function read(client: CodexClient): Promise<Reading> {
  const { account, requiresOpenaiAuth } = await client.readAccount();
  if (!account && requiresOpenaiAuth) return SIGNED_OUT;
  // An API key or another provider has no quota to ask about.
  if (account?.type !== 'chatgpt')
    return { identity: { plan: account?.type }, health: ok({ status: 'available', windows: [] }) };
  const identity = { email: account.email ?? undefined, plan: account.planType ?? undefined };
  const limits = await client.readRateLimits();
  if (!limits.ok) return LAPSED.test(limits.problem) ? SIGNED_OUT : { identity, health: limits };
  return {
    identity: { ...identity, id: limits.value.accountId ?? undefined },
    health: ok(healthOf(limits.value)),
  };
}

export const CODEX: Vendor = {
  needsTerminal: false,
  loginFiles: ['auth.json'],
  profileFiles: [],
  settingsFiles: ['config.toml'],
  read: (home, access) => withCodex(home, access, read),
  async readUsage(home, access): Promise<Health | undefined> {
    const { identity, health } = await withCodex(home, access, read);
    return identity && health.ok ? health.value : undefined;
  },
  logIn: (home, access, onPrompt) => withCodex(home, access, (client) => client.logIn(onPrompt)),
  logOut: (home, access) => withCodex(home, access, (client) => client.logOut()),
};
