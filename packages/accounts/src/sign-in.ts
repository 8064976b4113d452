import { CodegenieError, err, messageOf, type ErrorCode } from '@codegenie/errors';
import { kindOf, realPathOf, whileLocked } from '@codegenie/safe-fs';
import { join } from 'node:path';
import { ADAPTERS } from './adapters';
import type { AccountBook } from './book';
import { withAccount } from './edits';
import { checkIdentity, Collision, subjectOf } from './enrolment';
import { erase, handOver, isFolder, makeHome, makeSuccessor, retire } from './homes';
import { nameOf, type AccountName } from './names';
import { requireAccount, type Account, type Registry } from './registry';
import { requireCodex, shareHome } from './sharing';
import { installStatusLine } from './status-line';
import { isSameIdentity, SIGNED_OUT, type Access, type Identity, type Reading } from './vendor';
import { VENDORS } from './vendors';

export type SignInOutcome =
  | { readonly kind: 'success'; readonly account: Account }
  /** The login belongs to `existing`, and has been rolled back. */
  | { readonly kind: 'collision'; readonly existing: Account }
  | {
      readonly kind: 'failure';
      readonly code: ErrorCode;
      readonly message: string;
      readonly hint: string;
    };

export type SignInEvent =
  { readonly kind: 'prompt'; readonly url: string; readonly code: string } | SignInOutcome;

export interface SignInOptions extends Access {
  readonly mode: 'add' | 'repair';
  /** Gets at most one prompt, and then the outcome. */
  readonly onEvent: (event: SignInEvent) => void;
  /** Claude Code's login takes over this process's terminal, and fails unless this says that it may. */
  readonly hasTerminal?: boolean;
  readonly alias?: string;
  /** Share Codex state from the start. */
  readonly share?: boolean;
  /** False registers the account as signed out. */
  readonly login?: boolean;
}

/** One attempt, and what it takes to roll it back, in the order that it was done. */
interface Attempt {
  readonly book: AccountBook;
  readonly name: AccountName;
  readonly options: SignInOptions;
  readonly undo: (() => void | Promise<void>)[];
}

/** Keeps two changes to one account's home apart, without making the second wait. */
export function whileChanging<Value>(
  { folder }: Registry,
  name: AccountName,
  work: () => Promise<Value>,
): Promise<Value> {
  const lock = join(folder, 'locks', `${name.tool}+${name.slug}`);
  return whileLocked(lock, { purpose: `a change to ${nameOf(name)}`, timeoutMs: 0 }, work);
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

async function commit(
  { book, name, options }: Attempt,
  home: string,
  identity: Identity | undefined,
): Promise<Account> {
  const registered = await book.registry.update((current) => {
    const before = subjectOf(current, name, options.mode);
    if (identity) checkIdentity(current, name, identity);
    return withAccount(current, {
      ...before,
      ...name,
      ...identity,
      id: identity?.id ?? before?.id,
      home,
      alias: options.alias ?? before?.alias ?? name.slug,
      shares_state: options.share ?? before?.shares_state ?? false,
    });
  });
  return requireAccount(registered, name);
}

/** A login that may still work is never signed in over: the new one gets a home of its own. */
async function replaceLogin(
  attempt: Attempt,
  home: string,
  old: Identity,
): Promise<[string, Reading]> {
  const { book, name, undo } = attempt;
  const { settingsFiles, loginFiles, profileFiles } = VENDORS[name.tool];
  const successor = makeSuccessor(book.registry.homeFor(name), home, settingsFiles);
  undo.push(() => erase(successor));
  const reading = await logIn(attempt, successor);
  const staying = [...loginFiles, ...(isSameIdentity(old, reading.identity) ? [] : profileFiles)];
  undo.push(handOver(home, successor, staying));
  return [successor, reading];
}

async function establish(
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
  if (options.login === false)
    return [home, isNew ? SIGNED_OUT : { identity: undefined, health: err('not asked') }];
  const { identity } = isNew ? SIGNED_OUT : await VENDORS[name.tool].read(home, options);
  return identity ? replaceLogin(attempt, home, identity) : [home, await logIn(attempt, home)];
}

async function enrol(attempt: Attempt): Promise<Account> {
  const { book, name, options, undo } = attempt;
  const before = subjectOf(book.registry.read(), name, options.mode);
  if (options.share) requireCodex(name);
  if (options.login !== false) checkLoginIsPossible(attempt);
  const usual = book.registry.homeFor(name);
  const old = before?.home ?? (kindOf(usual) === 'link' ? realPathOf(usual) : undefined) ?? usual;
  const [home, { identity, health }] = await establish(attempt, old, before);
  const account = await commit(attempt, home, identity);
  undo.length = 0;
  if (health.ok) book.health.write(name, health.value);
  else book.health.forget(name);
  // Not signed out first: that would also end the new login, if the vendor revokes by account.
  if (home !== old) retire(old, home);
  return account;
}

function checkLoginIsPossible({ name, options: { mode, hasTerminal, programs } }: Attempt): void {
  programs.locate(ADAPTERS[name.tool].program);
  if (VENDORS[name.tool].needsTerminal && !hasTerminal)
    throw new CodegenieError(
      'SIGN_IN_FAILED',
      `signing in to ${name.tool} needs a terminal`,
      `run "codegenie-agent account ${mode} ${nameOf(name)}" in one`,
    );
}

function outcomeOf(thrown: unknown, signal: AbortSignal | undefined): SignInOutcome {
  if (thrown instanceof Collision) return { kind: 'collision', existing: thrown.existing };
  if (signal?.aborted)
    return {
      kind: 'failure',
      code: 'CANCELLED',
      message: 'the sign-in was cancelled',
      hint: 'run it again to get a new prompt',
    };
  const { code = 'SIGN_IN_FAILED', hint = 'try again' } =
    thrown instanceof CodegenieError ? thrown : {};
  return { kind: 'failure', code, message: messageOf(thrown), hint };
}

/** Adds or repairs an account, and commits or rolls back. It never rejects: the outcome is also its last event. */
export async function signIn(
  book: AccountBook,
  { tool, slug }: AccountName,
  options: SignInOptions,
): Promise<SignInOutcome> {
  const attempt: Attempt = { book, name: { tool, slug }, options, undo: [] };
  const outcome = await whileChanging(
    book.registry,
    attempt.name,
    async (): Promise<SignInOutcome> => {
      try {
        return { kind: 'success', account: await enrol(attempt) };
      } catch (error) {
        for (const step of attempt.undo.toReversed()) await step();
        throw error;
      }
    },
  ).catch((error: unknown) => outcomeOf(error, options.signal));
  options.onEvent(outcome);
  return outcome;
}
