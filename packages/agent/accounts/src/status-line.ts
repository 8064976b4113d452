import { kindOf, readFile, realPathOf, writeFileAtomically } from '@codegenie/safe-fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { AccountBook } from './book';
import type { Health, UsageWindow } from './health';
import type { Account } from './registry';

const COMMAND = 'codegenie-agent account status-line';
export const WINDOW_MINUTES = { five_hour: 300, seven_day: 10_080 } as const;

const window = z
  .object({
    used_percentage: z.number(),
    resets_at: z.number().min(0).max(8.64e12).nullish().catch(null),
  })
  .optional()
  .catch(undefined);
const input = z.object({ rate_limits: z.object({ five_hour: window, seven_day: window }) });

export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
}

export function healthOfWindows(windows: UsageWindow[]): Health | undefined {
  const isFull = windows.some((one) => one.used_percent >= 100);
  return windows.length > 0 ? { status: isFull ? 'exhausted' : 'available', windows } : undefined;
}

function healthIn(text: string): Health | undefined {
  const limits = input.safeParse(jsonIn(text)).data?.rate_limits;
  const windows = (['five_hour', 'seven_day'] as const).flatMap((key) => {
    const found = limits?.[key];
    if (!found) return [];
    const resetsAt = found.resets_at ? found.resets_at * 1000 : null;
    return {
      minutes: WINDOW_MINUTES[key],
      used_percent: found.used_percentage,
      resets_at: resetsAt,
    };
  });
  return healthOfWindows(windows);
}

/** Stores the usage in what Claude Code gave its status line, for the account that lives in `home`. */
export function recordStatusLine(
  { registry, health }: AccountBook,
  home: string,
  text: string,
): { readonly account: Account; readonly health: Health | undefined } | undefined {
  const real = realPathOf(home);
  const account = registry
    .read()
    .accounts.find((one) => one.tool === 'claude' && real && realPathOf(one.home) === real);
  if (!account) return undefined;
  const reported = healthIn(text);
  if (reported) health.write(account, reported);
  return { account, health: reported };
}

/** Leaves alone a user's own status line, and settings that are a link or that we cannot parse. */
export function installStatusLine(home: string): void {
  const path = join(home, 'settings.json');
  const bytes = readFile(path, 2 ** 24);
  const found = kindOf(path) === 'missing' ? {} : bytes.ok && jsonIn(String(bytes.value));
  const settings = z.looseObject({}).safeParse(found).data;
  if (!settings || 'statusLine' in settings) return;
  const statusLine = { type: 'command', command: COMMAND };
  writeFileAtomically(path, `${JSON.stringify({ ...settings, statusLine }, null, 2)}\n`);
}
