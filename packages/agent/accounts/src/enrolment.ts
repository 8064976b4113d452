// Pure decisions about whether a login may be registered.
import { CodegenieError } from '@codegenie/errors';
import { nameOf, type AccountName } from './names';
import { findAccount, requireAccount, type Account, type Accounts } from './registry';
import { isSameIdentity, type Identity } from './vendor';

export class Collision extends Error {
  constructor(readonly existing: Account) {
    super(`that login is already registered as ${nameOf(existing)}`);
  }
}

/** The account to repair, or nothing if the name is free to be added. */
export function subjectOf(
  current: Accounts,
  name: AccountName,
  mode: 'add' | 'repair',
): Account | undefined {
  if (mode === 'repair') return requireAccount(current, name);
  if (!findAccount(current, nameOf(name))) return undefined;
  throw new CodegenieError(
    'BAD_USAGE',
    `${nameOf(name)} is already registered`,
    `to sign in again, run "codegenie-agent account repair ${nameOf(name)}"`,
  );
}

/** A repair that changed who an account is would send its projects to someone else, unnoticed. */
export function checkIdentity(current: Accounts, name: AccountName, identity: Identity): void {
  const own = findAccount(current, nameOf(name));
  const other = current.accounts.find(
    (one) => one !== own && one.tool === name.tool && isSameIdentity(one, identity),
  );
  if (other) throw new Collision(other);
  if (!own || isSameIdentity(own, identity) !== false) return;
  const who =
    own.email === identity.email ? 'another workspace' : (identity.email ?? 'someone else');
  throw new CodegenieError(
    'SIGN_IN_FAILED',
    `${nameOf(name)} is ${own.email ?? 'another account'}, but that login is for ${who}`,
    'sign in to the same account, or remove this one and add it again',
  );
}
