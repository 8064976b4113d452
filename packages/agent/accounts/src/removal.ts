import type { AccountBook } from './book';
import { withoutAccount } from './edits';
import { erase, eraseDeadLinks, requireOurs } from './homes';
import { nameOf, type AccountName } from './names';
import { requireAccount, type Account, type Rule } from './registry';
import { whileChanging } from './changing';

export interface Removal {
  readonly account: Account;
  /** They still name it, and pass over it. */
  readonly rules: readonly Rule[];
  readonly wasDefault: boolean;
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
    if (deleteHome) requireOurs(account.home, registry.homeFor(name));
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
