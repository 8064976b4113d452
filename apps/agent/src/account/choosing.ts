import {
  chooseAccount,
  describeAvailability,
  describeBasis,
  nameOf,
  openAccounts,
  parseName,
  projectAt,
  route,
  TOOLS,
  withDefault,
  type Route,
  type Tool,
} from '@codegenie/accounts';
import { printJson, printTable, reportError, type Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { kindOf } from '@codegenie/safe-fs';

export async function use({ env, stdout }: Host, written: string): Promise<number> {
  const name = parseName(written);
  await openAccounts(env).registry.update((current) => withDefault(current, name));
  stdout.write(`${nameOf(name)} is the default, wherever no rule applies\n`);
  return 0;
}

function toolsFor(written: string | undefined, inUse: readonly Tool[]): readonly Tool[] {
  if (written === undefined)
    return inUse.length === 0 ? TOOLS : TOOLS.filter((tool) => inUse.includes(tool));
  const named = TOOLS.filter((tool) => tool === written);
  if (named.length > 0) return named;
  throw new CodegenieError(
    'BAD_USAGE',
    `there is no tool "${written}"`,
    `name ${TOOLS.join(' or ')}`,
  );
}

function rowsOf(found: Route, now: number): string[][] {
  return [
    [
      `${found.tool}: ${found.account ? nameOf(found.account) : 'none'}, by ${describeBasis(found)}`,
    ],
    ...found.candidates.map(({ name, availability }) => [
      `  ${name}`,
      describeAvailability(availability, now),
    ]),
  ];
}

export function which(
  host: Host,
  flags: { readonly tool?: string; readonly folder: string; readonly json: boolean },
): number {
  const book = openAccounts(host.env);
  const project = projectAt(flags.folder, host.env);
  if (kindOf(project.folder ?? '') !== 'folder')
    throw new CodegenieError('PATH_NOT_FOUND', `there is no folder ${flags.folder}`, 'correct -C');
  const registered = book.registry.read();
  const now = Date.now();
  const routes = toolsFor(
    flags.tool,
    registered.accounts.map(({ tool }) => tool),
  ).map((tool) => route(registered, book.health, { tool, project }, now));
  const shown = routes.map(({ account, ...rest }) => ({
    account: account ? nameOf(account) : null,
    ...rest,
  }));
  if (flags.json) printJson(host.stdout, { format_version: 1, project, routes: shown });
  else
    printTable(host.stdout, [
      [`${project.folder ?? ''}${project.remote ? ` (${project.remote})` : ''}`],
      ...routes.flatMap((found) => rowsOf(found, now)),
    ]);
  const statuses = routes.map(({ tool }) => {
    try {
      chooseAccount(book, { tool, project });
      return 0;
    } catch (error) {
      return reportError(error, host.stderr);
    }
  });
  return Math.max(...statuses);
}
