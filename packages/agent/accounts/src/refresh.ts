import { err, messageOf, ok, type Result } from '@codegenie/errors';
import type { AccountBook } from './book';
import { withAccount } from './edits';
import type { Health, Snapshot } from './health';
import { isFolder } from './homes';
import { nameOf } from './names';
import { findAccount, type Account, type Accounts } from './registry';
import type { Access, Identity } from './vendor';
import { VENDORS } from './vendors';

function withIdentity(current: Accounts, account: Account, identity: Identity): Accounts {
  const found = findAccount(current, nameOf(account));
  if (found?.home !== account.home) return current;
  return withAccount(current, { ...found, ...identity, id: identity.id ?? found.id });
}

/** That someone is signed in says nothing of usage, so what the status line reported stays, at its own age. */
function isNews(health: Health, last: Snapshot | undefined, { tool }: Account): boolean {
  return tool !== 'claude' || health.status === 'signed_out' || !last?.windows.length;
}

/**
 * Asks the vendor's CLI and stores what it says. A problem leaves the last snapshot as it was.
 * There is no snapshot if the account was removed meanwhile.
 */
export async function refreshAccount(
  { registry, health: store }: AccountBook,
  account: Account,
  access: Access,
): Promise<Result<Snapshot | undefined, string>> {
  if (!isFolder(account.home)) return err(`its home is gone from ${account.home}`);
  const before = store.read(account);
  try {
    const { identity, health } = await VENDORS[account.tool].read(account.home, access);
    const registered = identity
      ? await registry.update((current) => withIdentity(current, account, identity))
      : registry.read();
    if (!health.ok) return health;
    const isCurrent = findAccount(registered, nameOf(account))?.home === account.home;
    // A repair that ended meanwhile knows better than a reading that began before it.
    const isOvertaken = store.read(account)?.taken_at !== before?.taken_at;
    if (isCurrent && !isOvertaken && isNews(health.value, before, account))
      store.write(account, health.value);
    return ok(store.read(account));
  } catch (error) {
    return err(access.signal?.aborted ? 'cancelled' : messageOf(error));
  }
}
