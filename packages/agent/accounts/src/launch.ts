import { CodegenieError } from '@codegenie/errors';
import type { Environment } from '@codegenie/exec-allowlist';
import { ADAPTERS, environmentOf } from './adapters';
import type { AccountBook } from './book';
import { isFolder } from './homes';
import { nameOf, type Tool } from './names';
import { projectAt } from './project';
import type { Account } from './registry';
import { accountOn, route, type RouteRequest } from './routing';

export interface Launch {
  readonly account: Account;
  readonly program: string;
  readonly args: readonly string[];
  readonly env: Environment;
}

/** `--account` is the only argument that is ours, and only before a `--`. */
function takeAccount(argv: readonly string[]): { explicit?: string; args: readonly string[] } {
  const at = argv.findIndex((word) => word === '--' || /^--account(?:=|$)/.test(word));
  const word = argv[at];
  if (word === undefined || word === '--') return { args: argv };
  const explicit = word === '--account' ? argv[at + 1] : word.slice('--account='.length);
  if (!explicit)
    throw new CodegenieError('BAD_USAGE', '--account needs a value', "give an account's slug");
  return { explicit, args: argv.toSpliced(at, word === '--account' ? 2 : 1) };
}

/** The account for a project, by what is on disk alone. */
export function chooseAccount({ registry, health }: AccountBook, request: RouteRequest): Account {
  const registered = registry.read();
  const now = Date.now();
  const account = accountOn(route(registered, health, request, now), registered, now);
  if (isFolder(account.home)) return account;
  throw new CodegenieError(
    'PATH_NOT_FOUND',
    `the home of ${nameOf(account)} is gone from ${account.home}`,
    `run "codegenie-agent account repair ${nameOf(account)}"`,
  );
}

/** What to run for a launcher's command line. */
export function planLaunch(
  book: AccountBook,
  tool: Tool,
  argv: readonly string[],
  cwd: string,
  env: Environment,
): Launch {
  const { explicit, args } = takeAccount(argv);
  const adapter = ADAPTERS[tool];
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const account = chooseAccount(book, {
    tool,
    explicit,
    project: projectAt(adapter.folderIn(options) ?? '.', env, cwd),
  });
  return { account, program: adapter.program, args, env: environmentOf(account, env) };
}
