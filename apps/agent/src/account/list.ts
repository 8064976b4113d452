import {
  availabilityOf,
  describeAvailability,
  nameOf,
  openAccounts,
  spanOf,
  type Account,
  type AccountBook,
  type UsageWindow,
} from '@codegenie/accounts';
import { printJson, printTable, type Host } from '@codegenie/command-line';

const BAR_WIDTH = 10;

function barOf(
  { minutes, used_percent: used, resets_at: resetsAt }: UsageWindow,
  now: number,
): string {
  const label = minutes === null ? 'quota' : spanOf(minutes * 60_000);
  if (resetsAt !== null && resetsAt <= now) return `${label} has reset`;
  const filled = Math.round((Math.min(100, Math.max(0, used)) * BAR_WIDTH) / 100);
  const reset = resetsAt === null ? '' : `, resets in ${spanOf(resetsAt - now)}`;
  return `${label} ${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${Math.round(used)}% used${reset}`;
}

function rowsOf(
  { health }: AccountBook,
  account: Account,
  isDefault: boolean,
  now: number,
): string[][] {
  const fresh = health.readFresh(account);
  const last = health.read(account);
  const age = last
    ? `${last.status === 'signed_out' ? 'signed out, ' : ''}as of ${spanOf(1000 * (health.ageSeconds(account) ?? 0))} ago`
    : 'never checked';
  const about = [account.alias !== account.slug && account.alias, account.email, account.plan]
    .filter(Boolean)
    .join(', ');
  const usage = last?.windows.map((window) => barOf(window, now)) ?? [];
  return [
    [
      `${isDefault ? '*' : ' '} ${nameOf(account)}`,
      [fresh ? describeAvailability(availabilityOf(fresh, now), now) : age, about]
        .filter(Boolean)
        .join('; '),
    ],
    ...(usage.length > 0 || last?.status === 'signed_out' ? usage : ['usage unknown']).map(
      (line) => ['', line],
    ),
  ];
}

export function printAccounts({ stdout }: Host, book: AccountBook, json: boolean): void {
  const { accounts, defaults } = book.registry.read();
  const now = Date.now();
  const isDefault = ({ tool, slug }: Account): boolean => defaults[tool] === slug;
  const shown = accounts.map((account) => ({
    name: nameOf(account),
    ...account,
    is_default: isDefault(account),
    health: book.health.read(account) ?? null,
    is_fresh: book.health.readFresh(account) !== undefined,
  }));
  if (json) printJson(stdout, { format_version: 1, accounts: shown });
  else if (accounts.length === 0)
    stdout.write(
      'there are no accounts yet; add one with "codegenie-agent account add codex/<slug>"\n',
    );
  else
    printTable(
      stdout,
      accounts.flatMap((account) => rowsOf(book, account, isDefault(account), now)),
    );
}

export function list(host: Host, json: boolean): number {
  printAccounts(host, openAccounts(host.env), json);
  return 0;
}
