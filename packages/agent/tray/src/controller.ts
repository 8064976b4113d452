import {
  nameOf,
  withDefault,
  type Account,
  type AccountBook,
  type AccountName,
  type SignInEvent,
} from '@codegenie/accounts';
import { CodegenieError, messageOf, type Result } from '@codegenie/errors';
import { kindOf } from '@codegenie/safe-fs';
import type { Notifier } from './dbus/notifier';
import { noticeOf, terminalNotice, unusedName, type Mode } from './logins';
import { modelOf, type Action, type Notice, type TrayModel, type TrayState } from './model';
import { startScheduler, type Scheduler } from './scheduler';

/** The accounts, and `refreshAccount` and `signIn` of `@codegenie/accounts` bound to them. */
export interface Operations {
  readonly book: AccountBook;
  refresh(account: Account, signal: AbortSignal): Promise<Result<unknown, string>>;
  signIn(
    name: AccountName,
    options: { mode: Mode; signal: AbortSignal; onEvent: (event: SignInEvent) => void },
  ): Promise<unknown>;
}

interface Desktop {
  readonly notifier: Notifier;
  redraw(): void;
  quit(): void;
}

/** Each refresh starts a vendor's CLI for every account, which is not free. */
const REFRESH_MS = 10 * 60_000;

function noticeOfError(thrown: unknown): Notice {
  return {
    summary: messageOf(thrown),
    lines: thrown instanceof CodegenieError ? [thrown.hint] : [],
  };
}

/** Carries out what is clicked, and holds what the files do not say. */
export class Controller {
  readonly #operations: Operations;
  readonly #desktop: Desktop;
  readonly #acting = new Set<Promise<void>>();
  #scheduler: Scheduler | undefined;
  #login: AbortController | undefined;
  #notice: Notice | undefined;
  #failures = new Map<string, string>();
  #isStopped = false;

  constructor(operations: Operations, desktop: Desktop) {
    this.#operations = operations;
    this.#desktop = desktop;
  }

  model(): TrayModel {
    const isSigningIn = Boolean(this.#login);
    const isRefreshing = Boolean(this.#scheduler?.isBusy);
    const held = { notice: this.#notice, failures: this.#failures, isSigningIn, isRefreshing };
    return modelOf({ ...this.#stored(), ...held }, Date.now());
  }

  start(): void {
    if (this.#isStopped) return;
    const finish = (failures: Map<string, string>): void => {
      this.#failures = failures;
      this.#desktop.redraw();
    };
    this.#scheduler = startScheduler({
      everyMs: REFRESH_MS,
      run: (signal) => this.#refreshAll(signal),
      onOutcome: finish,
      // Only reading the registry throws, and the model reports that itself.
      onError: () => finish(new Map()),
    });
    this.#desktop.redraw();
  }

  act(action: Action): void {
    if (this.#isStopped) return;
    const acting = this.#perform(action)
      .catch((thrown: unknown) => this.#tell(noticeOfError(thrown)))
      .finally(() => {
        this.#acting.delete(acting);
        this.#desktop.redraw();
      });
    this.#acting.add(acting);
    this.#desktop.redraw();
  }

  /** Cancels a sign-in, and waits for it to roll back. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    this.#login?.abort();
    await Promise.all([this.#scheduler?.stop(), ...this.#acting]);
  }

  #stored(): Pick<TrayState, 'accounts' | 'problem'> {
    const { registry, health } = this.#operations.book;
    try {
      const { accounts, defaults } = registry.read();
      return {
        accounts: accounts.map((account) => ({
          account,
          isDefault: defaults[account.tool] === account.slug,
          fresh: health.readFresh(account),
        })),
      };
    } catch (thrown) {
      return { accounts: [], problem: noticeOfError(thrown) };
    }
  }

  async #refreshAll(signal: AbortSignal): Promise<Map<string, string>> {
    const failures = new Map<string, string>();
    for (const account of this.#operations.book.registry.read().accounts) {
      if (signal.aborted) break;
      const result = await this.#operations.refresh(account, signal);
      if (!result.ok) failures.set(nameOf(account), result.problem);
    }
    return failures;
  }

  async #perform(action: Action): Promise<void> {
    const { registry } = this.#operations.book;
    switch (action.kind) {
      case 'use':
        await registry.update((current) => withDefault(current, action.account));
        return;
      case 'add':
        if (action.tool === 'claude') return this.#tell(terminalNotice('add', 'claude/<name>'));
        return this.#signIn(
          'add',
          unusedName(registry.read(), (name) => kindOf(registry.homeFor(name)) !== 'missing'),
        );
      case 'repair':
        if (action.account.tool === 'codex') return this.#signIn('repair', action.account);
        return this.#tell(terminalNotice('repair', nameOf(action.account)));
      case 'refresh':
        return this.#scheduler?.refresh();
      case 'cancel':
        return this.#login?.abort();
      case 'dismiss':
        return this.#tell(undefined);
      case 'quit':
        return this.#desktop.quit();
    }
  }

  async #signIn(mode: Mode, name: AccountName): Promise<void> {
    if (this.#login) return;
    const { signal } = (this.#login = new AbortController());
    this.#notice = { summary: `Asking for a code for ${nameOf(name)}…`, lines: [] };
    const onEvent = (event: SignInEvent): void => {
      const wasCancelled = signal.aborted && event.kind !== 'success';
      this.#tell(wasCancelled ? undefined : noticeOf(event, name), event.kind === 'prompt');
      // A reading begun before the login would say that the account is still signed out.
      if (event.kind === 'success') this.#scheduler?.refresh();
    };
    try {
      await this.#operations.signIn(name, { mode, signal, onEvent });
    } finally {
      this.#login = undefined;
    }
  }

  #tell(notice: Notice | undefined, isLasting = false): void {
    this.#notice = notice;
    if (notice) this.#desktop.notifier.show(notice, isLasting);
    else void this.#desktop.notifier.withdraw();
    this.#desktop.redraw();
  }
}
