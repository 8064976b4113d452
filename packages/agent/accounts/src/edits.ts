// Pure changes to the registry's content, for `Registry.update`.
import { CodegenieError } from '@codegenie/errors';
import { nameOf, parseName, type AccountName } from './names';
import { requireAccount, type Account, type Accounts, type Rule } from './registry';

/** Adds it, or replaces the one of its name. A tool's first account becomes its default. */
export function withAccount(current: Accounts, account: Account): Accounts {
  const at = current.accounts.findIndex((one) => nameOf(one) === nameOf(account));
  const isFirst = !current.accounts.some(({ tool }) => tool === account.tool);
  return {
    ...current,
    accounts: at < 0 ? [...current.accounts, account] : current.accounts.with(at, account),
    defaults: isFirst ? { ...current.defaults, [account.tool]: account.slug } : current.defaults,
  };
}

export function withDefault(current: Accounts, name: AccountName): Accounts {
  return {
    ...current,
    defaults: { ...current.defaults, [name.tool]: requireAccount(current, name).slug },
  };
}

/** Its rules stay and no other becomes the default, so that its projects do not quietly move to another account. */
export function withoutAccount(current: Accounts, name: AccountName): Accounts {
  const removed = requireAccount(current, name);
  const isDefault = current.defaults[name.tool] === name.slug;
  return {
    ...current,
    accounts: current.accounts.filter((one) => one !== removed),
    defaults: isDefault ? { ...current.defaults, [name.tool]: undefined } : current.defaults,
  };
}

type Place = Pick<Rule, 'kind' | 'pattern'>;

const isAt = (a: Place, b: Place): boolean => a.kind === b.kind && a.pattern === b.pattern;

/** A place has one rule. Naming accounts of a tool replaces its list for that tool, and keeps the other's. */
export function withRule(current: Accounts, place: Place, names: readonly AccountName[]): Accounts {
  const added = [...new Set(names.map((name) => nameOf(requireAccount(current, name))))];
  const before = current.rules.find((one) => isAt(one, place));
  const kept =
    before?.accounts.filter((one) => !names.some(({ tool }) => tool === parseName(one).tool)) ?? [];
  const rule = { ...before, ...place, accounts: [...kept, ...added] };
  return {
    ...current,
    rules: before
      ? current.rules.map((one) => (one === before ? rule : one))
      : [...current.rules, rule],
  };
}

export function withoutRule(current: Accounts, place: Place): Accounts {
  const rules = current.rules.filter((one) => !isAt(one, place));
  if (rules.length < current.rules.length) return { ...current, rules };
  throw new CodegenieError(
    'NOT_FOUND',
    `there is no rule for the ${place.kind} ${place.pattern}`,
    'see "codegenie-agent account rule list"',
  );
}
