// Learns an account's quota after it was used, so that routing moves on with no manual refresh.
import type { AccountBook } from './book';
import type { Health } from './health';
import { nameOf } from './names';
import { findAccount, type Account, type Accounts } from './registry';
import type { Access } from './vendor';
import { VENDORS } from './vendors';

/** Someone is waiting, and for something else. */
const TIMEOUT_MS = 5000;

/** Whether a rule lists it with another account of its tool. If none does, its quota changes no choice. */
export function hasAlternative({ rules }: Accounts, account: Account): boolean {
  return rules.some(
    ({ accounts }) =>
      accounts.includes(nameOf(account)) &&
      accounts.filter((name) => name.startsWith(`${account.tool}/`)).length > 1,
  );
}

/**
 * Asks the vendor's CLI for the usage, and stores it. Undefined if it could not be learnt.
 * Unlike a refresh it never stores "signed out", which would bar signing in through a launcher.
 */
export async function checkQuota(
  { registry, health: store }: AccountBook,
  account: Account,
  access: Access,
): Promise<Health | undefined> {
  try {
    const health = await VENDORS[account.tool].readUsage(account.home, {
      ...access,
      timeoutMs: access.timeoutMs ?? TIMEOUT_MS,
    });
    const isCurrent = findAccount(registry.read(), nameOf(account))?.home === account.home;
    if (health && isCurrent) store.write(account, health);
    return health;
  } catch {
    return undefined;
  }
}
