import { CodegenieError } from '@codegenie/errors';
import { realPathOf } from '@codegenie/safe-fs';
import { dirname } from 'node:path';
import type { AccountBook } from './book';
import { withoutAccount } from './edits';
import { erase, eraseDeadLinks } from './homes';
import { nameOf, type AccountName } from './names';
import { requireAccount, type Account, type Registry, type Rule } from './registry';
import { whileChanging } from './sign-in';

export interface Removal {
  readonly account: Account;
  /** They still name it, and pass over it. */
  readonly rules: readonly Rule[];
  readonly wasDefault: boolean;
}

function requireOurs(registry: Registry, account: Account): void {
  const real = (path: string): string => realPathOf(path) ?? path;
  if (real(dirname(account.home)) === real(dirname(registry.homeFor(account)))) return;
  throw new CodegenieError(
    'OUTPUT_NOT_OURS',
    `${account.home} is not a home that codegenie made`,
    'remove the account without deleting its home',
  );
}

/** Shared history is only linked from a home, so it outlives it. */
export function removeAccount(
  { registry, health }: AccountBook,
  name: AccountName,
  { deleteHome = false }: { readonly deleteHome?: boolean } = {},
): Promise<Removal> {
  return whileChanging(registry, name, async () => {
    const before = registry.read();
    const account = requireAccount(before, name);
    if (deleteHome) requireOurs(registry, account);
    const { rules } = await registry.update((current) => withoutAccount(current, name));
    health.forget(name);
    if (deleteHome) {
      erase(account.home);
      eraseDeadLinks(registry.homeFor(name));
    }
    return {
      account,
      rules: rules.filter(({ accounts }) => accounts.includes(nameOf(name))),
      wasDefault: before.defaults[name.tool] === name.slug,
    };
  });
}
