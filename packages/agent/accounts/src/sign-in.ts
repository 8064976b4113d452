import { CodegenieError, messageOf } from '@codegenie/errors';
import { kindOf, realPathOf } from '@codegenie/safe-fs';
import { ADAPTERS } from './adapters';
import { establish, type Attempt } from './attempt';
import type { AccountBook } from './book';
import { whileChanging } from './changing';
import { withAccount } from './edits';
import { checkIdentity, Collision, subjectOf } from './enrolment';
import { retire } from './homes';
import { nameOf, type AccountName } from './names';
import { requireAccount, type Account } from './registry';
import { requireCodex } from './sharing';
import type { SignInOptions, SignInOutcome } from './sign-in-types';
import type { Identity } from './vendor';
import { VENDORS } from './vendors';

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
