import { nameOf, TOOLS, type AccountName, type Tool } from '@codegenie/accounts';
import { gaugeOf, lineOf, summaryOf, type AccountState, type Gauge } from './quota';

export type { Gauge };

export type Action =
  | { readonly kind: 'use' | 'repair'; readonly account: AccountName }
  | { readonly kind: 'add'; readonly tool: Tool }
  | { readonly kind: 'refresh' | 'cancel' | 'dismiss' | 'quit' };

/** With neither an action nor children it is a line of text, and with no label a separator. */
export interface MenuItem {
  /** The same for the same item in every model, wherever it has moved to. */
  readonly key: string;
  readonly label?: string;
  readonly checked?: boolean;
  readonly action?: Action;
  readonly children?: readonly MenuItem[];
}

export interface Notice {
  readonly summary: string;
  readonly lines: readonly string[];
}

export interface TrayState {
  readonly accounts: readonly AccountState[];
  /** Why the accounts could not be read. */
  readonly problem?: Notice | undefined;
  /** The latest thing that the user has to be told. */
  readonly notice?: Notice | undefined;
  /** By account name, why its last refresh failed. */
  readonly failures?: ReadonlyMap<string, string>;
  readonly isSigningIn?: boolean;
  readonly isRefreshing?: boolean;
}

export interface TrayModel {
  readonly title: string;
  readonly status: 'active' | 'attention';
  /** One for each tool's default account. */
  readonly gauges: readonly Gauge[];
  readonly items: readonly MenuItem[];
}

const TOOL_NAMES: Readonly<Record<Tool, string>> = { codex: 'Codex', claude: 'Claude Code' };

function textItems(key: string, lines: readonly string[]): MenuItem[] {
  return lines.map((label, index) => ({ key: `${key}:${index}`, label }));
}

function repairItem(key: string, label: string, { tool, slug }: AccountName): MenuItem {
  const account = { tool, slug };
  return { key: `${key}:${nameOf(account)}`, label, action: { kind: 'repair', account } };
}

function accountItems(one: AccountState, state: TrayState, now: number): MenuItem[] {
  const { account, isDefault, fresh } = one;
  const { tool, slug, alias } = account;
  const name = nameOf(account);
  const failure = state.failures?.get(nameOf(account));
  const needsLogin = fresh?.status === 'signed_out' && !state.isSigningIn;
  return [
    {
      key: `use:${name}`,
      label: `${name}${alias === slug ? '' : ` (${alias})`}: ${summaryOf(fresh, now)}`,
      checked: isDefault,
      action: { kind: 'use', account: { tool, slug } },
    },
    ...textItems(`usage:${name}`, fresh?.windows.map((window) => lineOf(window, now)) ?? []),
    ...textItems(`failure:${name}`, failure === undefined ? [] : [`Not refreshed: ${failure}`]),
    ...(needsLogin ? [repairItem('sign-in', `Sign in to ${name}…`, account)] : []),
  ];
}

function noticeItems({ notice, isSigningIn }: TrayState): MenuItem[] {
  const lines = textItems('notice', notice ? [notice.summary, ...notice.lines] : []);
  if (isSigningIn)
    return [...lines, { key: 'cancel', label: 'Cancel signing in', action: { kind: 'cancel' } }];
  return notice
    ? [...lines, { key: 'dismiss', label: 'Dismiss', action: { kind: 'dismiss' } }]
    : [];
}

function loginItems({ accounts, problem, isSigningIn }: TrayState): MenuItem[] {
  if (problem || isSigningIn) return [];
  const add = TOOLS.map((tool): MenuItem => ({
    key: `add:${tool}`,
    label: `${TOOL_NAMES[tool]}…`,
    action: { kind: 'add', tool },
  }));
  const repair = accounts.map(({ account }) =>
    repairItem('repair', `${nameOf(account)}…`, account),
  );
  return [
    { key: 'add', label: 'Add an account', children: add },
    ...(repair.length > 0 ? [{ key: 'repair', label: 'Repair a login', children: repair }] : []),
  ];
}

function itemsOf(state: TrayState, now: number): MenuItem[] {
  const { accounts, problem, isRefreshing } = state;
  const instead = problem ? [problem.summary, ...problem.lines] : ['No accounts yet'];
  const refresh: MenuItem = isRefreshing
    ? { key: 'refresh', label: 'Refreshing…' }
    : { key: 'refresh', label: 'Refresh', action: { kind: 'refresh' } };
  const sections: MenuItem[][] = [
    noticeItems(state),
    textItems('instead', accounts.length === 0 ? instead : []),
    ...TOOLS.map((tool) =>
      accounts
        .filter(({ account }) => account.tool === tool)
        .flatMap((one) => accountItems(one, state, now)),
    ),
    [...loginItems(state), refresh, { key: 'quit', label: 'Quit', action: { kind: 'quit' } }],
  ];
  return sections
    .flatMap((items, index) => (items.length > 0 ? [{ key: `section:${index}` }, ...items] : []))
    .slice(1);
}

/** All that the tray shows. */
export function modelOf(state: TrayState, now: number): TrayModel {
  const defaults = TOOLS.flatMap((tool) =>
    state.accounts.filter(({ account, isDefault }) => isDefault && account.tool === tool),
  );
  const gauges = defaults.map(({ fresh }) => gaugeOf(fresh, now));
  const isBlocked = gauges.some(({ level }) => level === 'exhausted' || level === 'signed_out');
  const titles = defaults.map(
    ({ account, fresh }) => `${nameOf(account)}: ${summaryOf(fresh, now)}`,
  );
  return {
    title: state.problem?.summary ?? (titles.join('; ') || 'No default account'),
    status: isBlocked || state.problem || state.isSigningIn ? 'attention' : 'active',
    gauges,
    items: itemsOf(state, now),
  };
}
