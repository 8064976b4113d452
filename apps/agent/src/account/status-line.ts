import { nameOf, openAccounts, recordStatusLine, spanOf } from '@codegenie/accounts';
import type { Host } from '@codegenie/command-line';
import { text } from 'node:stream/consumers';

/** Stores the usage that Claude Code reports, and prints the line for it to show. */
export async function statusLine({ env, stdout, openStdin }: Host): Promise<number> {
  const input = await text(openStdin());
  const found =
    env.CLAUDE_CONFIG_DIR && recordStatusLine(openAccounts(env), env.CLAUDE_CONFIG_DIR, input);
  if (!found) return 0;
  const usage = (found.health?.windows ?? []).map(
    ({ minutes, used_percent: used }) => `${spanOf((minutes ?? 0) * 60_000)} ${Math.round(used)}%`,
  );
  stdout.write(`${[nameOf(found.account), ...usage].join(' · ')}\n`);
  return 0;
}
