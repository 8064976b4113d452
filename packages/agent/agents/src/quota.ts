// Notices that an agent failed because its account ran out of quota, so that the next one to start
// gets the next account of its rule.
import {
  ADAPTERS,
  checkQuota,
  hasAlternative,
  nameOf,
  type Account,
  type AccountBook,
  type Health,
  type Snapshot,
  type Tool,
} from '@codegenie/accounts';
import type { RunnerOptions } from './runner';
import type { Finished } from './supervise';

/** A CLI ends with its notice. Further up, the words could be from a file that the agent read. */
const LAST_LINES = 5;
const OUT_OF_QUOTA: Health = { status: 'exhausted', windows: [] };

/** How each CLI's notices begin: for the whole account, and for what may be one model alone. */
const NOTICES: Readonly<Record<Tool, Readonly<Record<'account' | 'model', RegExp>>>> = {
  codex: {
    account:
      /^(?:You've hit your usage limit(?! for )|You hit your spend cap|Your workspace is out of credits|Quota exceeded\.)/,
    model: /^You've hit your usage limit for /,
  },
  claude: {
    account:
      /^(?:You've (?:hit|reached) your (?:(?:session|weekly|usage|.*spend) )?limit|You're out of (?:extra )?usage|Your org is out of usage|Claude AI usage limit reached)/,
    model: /^You've (?:hit|reached) your .*limit/,
  },
};

function limitIn({ stdout, stderr }: Finished, tool: Tool): 'account' | 'model' | undefined {
  const lines = [stdout, stderr]
    .flatMap((text) => text.trimEnd().split('\n').slice(-LAST_LINES))
    .map((line) => line.replace(/^(?:\[[^\]]*\] )?ERROR: /, '').replaceAll('’', "'"));
  return (['account', 'model'] as const).find((scope) =>
    lines.some((line) => NOTICES[tool][scope].test(line)),
  );
}

export interface QuotaTracker {
  /** Route by this. It also knows of the limits that hold only for this runner's model. */
  readonly book: AccountBook;
  afterFailure(account: Account, finished: Finished, signal?: AbortSignal): Promise<void>;
}

export function trackQuota({ accounts, env, programsWith, warn }: RunnerOptions): QuotaTracker {
  const { registry, health } = accounts;
  const spent = new Map<string, Snapshot>();
  const readFresh: typeof health.readFresh = (name) =>
    spent.get(nameOf(name)) ?? health.readFresh(name);
  return {
    book: { registry, health: { ...health, readFresh } },
    async afterFailure(account, finished, signal): Promise<void> {
      const name = nameOf(account);
      const limit = limitIn(finished, account.tool);
      if (!limit && !hasAlternative(registry.read(), account)) return;
      // At once, as another agent may start while the vendor is being asked.
      if (limit) spent.set(name, { ...OUT_OF_QUOTA, format_version: 1, taken_at: Date.now() });
      const { program, installHint } = ADAPTERS[account.tool];
      const programs = programsWith(program, installHint);
      const access = { programs, env, signal };
      const reported = await checkQuota(accounts, account, access);
      const isConfirmed = reported?.status === 'exhausted';
      // The vendor's figures are stored by now, and they say when the account is back.
      if (isConfirmed) spent.delete(name);
      else if (limit === 'account') health.write(account, OUT_OF_QUOTA);
      if (isConfirmed || limit) warn(`${name} is out of quota`);
    },
  };
}
