import { CodegenieError } from '@codegenie/errors';
import { isInside } from '@codegenie/safe-fs';
import { availabilityOf, describeAvailability, type Availability } from './availability';
import type { HealthStore } from './health';
import { nameOf, parseName, type Tool } from './names';
import type { Project } from './project';
import { findAccount, requireAccount, type Account, type Accounts, type Rule } from './registry';

export interface RouteRequest {
  readonly tool: Tool;
  readonly project: Project;
  /** A slug, or `tool/slug`. */
  readonly explicit?: string;
}

export interface Route {
  readonly tool: Tool;
  /** Where the list of candidates came from. */
  readonly basis: 'explicit' | 'default' | Rule;
  readonly candidates: readonly { readonly name: string; readonly availability: Availability }[];
  /** The first of them that is available. */
  readonly account: Account | undefined;
}

const stepsIn = (path: string): number => path.split('/').filter(Boolean).length;

/**
 * How many steps short of naming the project a rule stops, or undefined if it does not match.
 * On a tie, a project's own folder beats its remote, and an owner beats a folder of many projects.
 */
function distanceOf(
  { kind, pattern }: Rule,
  { folder, root, remote }: Partial<Project>,
): number | undefined {
  if (kind === 'remote')
    return remote !== undefined && isInside(pattern, remote)
      ? stepsIn(remote) - stepsIn(pattern)
      : undefined;
  if (folder === undefined || !isInside(pattern, folder)) return undefined;
  const steps = stepsIn(root ?? folder) - stepsIn(pattern);
  return steps > 0 ? steps + 0.5 : steps - 0.5;
}

/** The rules that match, most specific first. A rule that matches the project's own name is measured by that. */
function matching(rules: readonly Rule[], project: Project): Rule[] {
  const names = [project, ...(project.aliases ?? [])];
  return rules
    .flatMap((rule) =>
      names
        .flatMap((name, rank) => {
          const distance = distanceOf(rule, name);
          return distance === undefined ? [] : [{ rule, distance, rank }];
        })
        .slice(0, 1),
    )
    .sort(
      (a, b) =>
        a.distance - b.distance ||
        Number(isInside(a.rule.pattern, b.rule.pattern)) -
          Number(isInside(b.rule.pattern, a.rule.pattern)) ||
        a.rank - b.rank,
    )
    .map(({ rule }) => rule);
}

function listFor(
  registered: Accounts,
  { tool, project, explicit }: RouteRequest,
): Pick<Route, 'basis'> & { names: string[] } {
  if (explicit !== undefined) {
    const name = parseName(explicit.includes('/') ? explicit : `${tool}/${explicit}`);
    if (name.tool !== tool)
      throw new CodegenieError(
        'BAD_USAGE',
        `${nameOf(name)} is not a ${tool} account`,
        `name one of ${tool}'s`,
      );
    return { basis: 'explicit', names: [nameOf(requireAccount(registered, name))] };
  }
  const [best] = matching(registered.rules, project)
    .map((rule) => ({ rule, names: rule.accounts.filter((name) => name.startsWith(`${tool}/`)) }))
    .filter(({ names }) => names.length > 0);
  const slug = registered.defaults[tool];
  return best
    ? { basis: best.rule, names: best.names }
    : { basis: 'default', names: slug === undefined ? [] : [nameOf({ tool, slug })] };
}

type KnownHealth = Pick<HealthStore, 'readFresh'> & Partial<Pick<HealthStore, 'read'>>;

/** Old health still counts if it names a reset that is yet to come. */
function lastKnownAvailability(health: KnownHealth, account: Account, now: number): Availability {
  const fresh = health.readFresh(account);
  if (fresh) return availabilityOf(fresh, now);
  const old = availabilityOf(health.read?.(account), now);
  return old.kind === 'exhausted' && old.resetsAt !== undefined ? old : { kind: 'available' };
}

function isAvailable({ availability }: Route['candidates'][number]): boolean {
  return availability.kind === 'available';
}

/** Never looks beyond the one list that applies. */
export function route(
  registered: Accounts,
  health: KnownHealth,
  request: RouteRequest,
  now: number,
): Route {
  const { basis, names } = listFor(registered, request);
  const judgedBy = (judge: (account: Account) => Availability): Route['candidates'] =>
    names.map((name) => {
      const account = findAccount(registered, name);
      return { name, availability: account ? judge(account) : { kind: 'unregistered' } };
    });
  const lastKnown = judgedBy((account) => lastKnownAvailability(health, account, now));
  // A plan can be upgraded, so old health may move the choice along but never refuses a launch.
  const candidates = lastKnown.some(isAvailable)
    ? lastKnown
    : judgedBy((account) => availabilityOf(health.readFresh(account), now));
  const chosen = candidates.find(isAvailable);
  return {
    tool: request.tool,
    basis,
    candidates,
    account: chosen && findAccount(registered, chosen.name),
  };
}

export function describeBasis({ basis }: Route): string {
  if (typeof basis === 'object') return `the rule for the ${basis.kind} ${basis.pattern}`;
  return basis === 'explicit' ? '--account' : 'the default';
}

const REMEDIES = {
  signed_out: (name: string): string => `sign in with "codegenie-agent account repair ${name}"`,
  unregistered: (name: string): string =>
    `add it with "codegenie-agent account add ${name}", or change the rule`,
};

/** A refresh cannot learn Claude Code's usage. */
const WAITING: Readonly<Record<Tool, string>> = {
  codex: 'wait, or run "codegenie-agent account refresh" if that is out of date',
  claude: 'wait for the reset, or choose another account with "cld --account <slug>"',
};

/** The chosen account, or an error that gives each candidate's reason. */
export function accountOn(found: Route, registered: Accounts, now: number): Account {
  const { tool, account, candidates } = found;
  if (account) return account;
  if (!registered.accounts.some((one) => one.tool === tool))
    throw new CodegenieError(
      'SETUP_NEEDED',
      `set-up is needed: there is no ${tool} account yet`,
      `add one with "codegenie-agent account add ${tool}/<slug>"`,
    );
  if (candidates.length === 0)
    throw new CodegenieError(
      'NO_ACCOUNT_AVAILABLE',
      `no rule applies here, and ${tool} has no default`,
      `choose one with "codegenie-agent account use ${tool}/<slug>"`,
    );
  const reasons = candidates.map(
    ({ name, availability }) => `${name} is ${describeAvailability(availability, now)}`,
  );
  const [remedy = WAITING[tool]] = candidates.flatMap(({ name, availability: { kind } }) =>
    kind === 'signed_out' || kind === 'unregistered' ? [REMEDIES[kind](name)] : [],
  );
  throw new CodegenieError(
    'NO_ACCOUNT_AVAILABLE',
    `by ${describeBasis(found)}, ${reasons.join('; ')}`,
    remedy,
  );
}
