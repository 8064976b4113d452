import { nameOf, type AccountName, type Accounts, type SignInEvent } from '@codegenie/accounts';
import type { Notice } from './model';

export type Mode = 'add' | 'repair';

/**
 * A menu cannot ask for a name. The rules and the home of a removed account outlive it, and a new
 * login must inherit neither.
 */
export function unusedName(
  { accounts, rules }: Accounts,
  hasHome: (name: AccountName) => boolean,
): AccountName {
  const taken = new Set([...accounts.map(nameOf), ...rules.flatMap((rule) => rule.accounts)]);
  for (let number = 1; ; number++) {
    const name: AccountName = { tool: 'codex', slug: `account-${number}` };
    if (!taken.has(nameOf(name)) && !hasHome(name)) return name;
  }
}

export function terminalNotice(mode: Mode, name: string): Notice {
  return {
    summary: 'Claude Code signs in from a terminal',
    lines: [`Run: codegenie-agent account ${mode} ${name}`],
  };
}

export function noticeOf(event: SignInEvent, name: AccountName): Notice {
  const failed = `${nameOf(name)} was not signed in`;
  switch (event.kind) {
    case 'prompt':
      return {
        summary: `Sign in to ${nameOf(name)}`,
        lines: [`Open ${event.url}`, `Enter the code ${event.code}`],
      };
    case 'success':
      return {
        summary: `${nameOf(name)} is signed in`,
        lines: event.account.email ? [`As ${event.account.email}`] : [],
      };
    case 'collision':
      return {
        summary: failed,
        lines: [`That login is already registered as ${nameOf(event.existing)}`],
      };
    case 'failure':
      return { summary: failed, lines: [event.message, event.hint] };
  }
}
