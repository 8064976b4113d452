import { CodegenieError, err } from '@codegenie/errors';
import type { AccountBook } from './book';
import { checkIdentity } from './enrolment';
import { erase, handOver, isFolder, makeHome, makeSuccessor, requireOurs } from './homes';
import type { AccountName } from './names';
import type { Account } from './registry';
import { shareHome } from './sharing';
import type { SignInOptions } from './sign-in-types';
import { installStatusLine } from './status-line';
import { isSameIdentity, SIGNED_OUT, type Identity, type Reading } from './vendor';
import { VENDORS } from './vendors';

/** One attempt, and what it takes to roll it back, in the order that it was done. */
export interface Attempt {
  readonly book: AccountBook;
  readonly name: AccountName;
  readonly options: SignInOptions;
  readonly undo: (() => void | Promise<void>)[];
}

/** Through the CLI, which alone can clear a keyring. It goes on after a cancellation. */
function logOut({ name, options }: Attempt, home: string): Promise<void> {
  return VENDORS[name.tool].logOut(home, { ...options, signal: undefined }).catch(() => undefined);
}

async function logIn(attempt: Attempt, home: string): Promise<Reading & { identity: Identity }> {
  const { book, name, options, undo } = attempt;
  undo.push(() => logOut(attempt, home));
  await VENDORS[name.tool].logIn(home, options, (url, code) =>
    options.onEvent({ kind: 'prompt', url, code }),
  );
  const { identity, health } = await VENDORS[name.tool].read(home, options);
  if (!identity)
    throw new CodegenieError('SIGN_IN_FAILED', `${name.tool} is still signed out`, 'try again');
  checkIdentity(book.registry.read(), name, identity);
  options.signal?.throwIfAborted();
  return { identity, health };
}

/** A login that may still work is never signed in over: the new one gets a home of its own. */
async function replaceLogin(
  attempt: Attempt,
  home: string,
  old: Identity,
): Promise<[string, Reading]> {
  const { book, name, undo } = attempt;
  const { settingsFiles, loginFiles, profileFiles } = VENDORS[name.tool];
  requireOurs(home, book.registry.homeFor(name));
  const successor = makeSuccessor(book.registry.homeFor(name), home, settingsFiles);
  undo.push(() => erase(successor));
  const reading = await logIn(attempt, successor);
  const outdated = isSameIdentity(old, reading.identity) ? [] : profileFiles;
  undo.push(handOver(home, successor, loginFiles, outdated));
  return [successor, reading];
}

/** The home that the account is to have, and what the vendor says of it. Nothing is registered yet. */
export async function establish(
  attempt: Attempt,
  home: string,
  before: Account | undefined,
): Promise<[string, Reading]> {
  const { book, name, options, undo } = attempt;
  const isNew = !isFolder(home);
  if (isNew) {
    makeHome(home);
    undo.push(() => erase(home));
  }
  if (name.tool === 'claude' && (isNew || !before)) installStatusLine(home);
  // Before the login, as the shared config says where Codex keeps one.
  if (name.tool === 'codex' && (isNew || !before))
    await shareHome(book.registry, home, options.share ?? before?.shares_state ?? false);
  // Not marked as signed out, which would keep the user from signing in through a launcher.
  if (options.login === false) return [home, { identity: undefined, health: err('not asked') }];
  // A login that the CLI cannot report on may be the very thing to repair, or may still work.
  const { identity } = isNew
    ? SIGNED_OUT
    : await VENDORS[name.tool].read(home, options).catch(() => ({ identity: before ?? {} }));
  return identity ? replaceLogin(attempt, home, identity) : [home, await logIn(attempt, home)];
}
