import {
  nameOf,
  openAccounts,
  parseName,
  refreshAccount,
  requireAccount,
  type Access,
  type Account,
  type AccountBook,
} from '@codegenie/accounts';
import { printTable, type Host } from '@codegenie/command-line';
import { setTimeout as sleep } from 'node:timers/promises';
import { withAccess } from './access';
import { printAccounts } from './list';

/** Asking starts each vendor's CLI, which is far dearer than reading what the hook or the tray has stored. */
const ASK_MS = 5 * 60_000;
const DRAW_MS = 5000;
const CLEAR_SCREEN = '\u001B[H\u001B[2J';

/** A row for each account that could not be asked. */
async function refreshAll(
  book: AccountBook,
  accounts: readonly Account[],
  access: Access,
): Promise<string[][]> {
  const problems = await Promise.all(
    accounts.map(async (account) => {
      const result = await refreshAccount(book, account, access);
      return result.ok
        ? []
        : [[`warning: ${nameOf(account)} was not refreshed: ${result.problem}`]];
    }),
  );
  return problems.flat();
}

export async function refresh(
  host: Host,
  written: readonly string[],
  json: boolean,
): Promise<number> {
  const book = openAccounts(host.env);
  const registered = book.registry.read();
  const named = new Set(written.map((one) => requireAccount(registered, parseName(one))));
  const accounts = named.size > 0 ? [...named] : registered.accounts;
  const problems = await withAccess(host, (access) => refreshAll(book, accounts, access));
  printAccounts(host, book, json);
  printTable(host.stderr, problems);
  return problems.length > 0 ? 1 : 0;
}

/** A terminal is redrawn. Anything else gets the list again only when what is stored has changed. */
export function watch(host: Host, json: boolean): Promise<number> {
  const book = openAccounts(host.env);
  const isScreen = host.stdout.isTTY === true && !json;
  let drawn: string | undefined;
  function draw(problems: readonly string[][]): void {
    const registered = book.registry.read();
    const state = JSON.stringify([
      registered,
      problems,
      registered.accounts.map((one) => [book.health.read(one), book.health.readFresh(one)]),
    ]);
    if (isScreen) host.stdout.write(CLEAR_SCREEN);
    else if (state === drawn) return;
    drawn = state;
    printAccounts(host, book, json);
    printTable(host.stderr, problems);
  }
  return withAccess(host, async (access) => {
    const isWanted = (): boolean => !access.signal.aborted && host.stdout.writable;
    draw([]);
    while (isWanted()) {
      const problems = await refreshAll(book, book.registry.read().accounts, access);
      for (const due = Date.now() + ASK_MS; isWanted() && Date.now() < due;) {
        draw(problems);
        await sleep(DRAW_MS, undefined, { signal: access.signal }).catch(() => undefined);
      }
    }
    return 0;
  });
}
