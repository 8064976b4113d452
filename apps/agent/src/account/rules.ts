import {
  openAccounts,
  parseName,
  remoteNameOf,
  withoutRule,
  withRule,
  type Rule,
} from '@codegenie/accounts';
import { printJson, printTable, type Host } from '@codegenie/command-line';
import { absolutePath, userFolders } from '@codegenie/config';
import { CodegenieError } from '@codegenie/errors';
import { kindOf, realPathOf } from '@codegenie/safe-fs';

interface PlaceFlags {
  readonly folder?: string;
  readonly remote?: string;
}

function remotePattern(written: string): string {
  // With no scheme, a port would be read as the first step of an scp-like path.
  const portless = written.replace(/^((?:\w+:\/\/)?[\w.-]+):\d+(?=\/|$)/, '$1');
  const pattern = (remoteNameOf(portless) ?? portless.toLowerCase().replace(/^\w+:\/\//, ''))
    .replace(/^www\./, '')
    .replace(/(?:\/\*{0,2}|\.git)+$/, '');
  const isWebPage = /^github\.com(?:\/[^/]+){3}/.test(pattern);
  if (/^[\w.-]+(?:\/[\w.~-]+)*$/.test(pattern) && !isWebPage) return pattern;
  throw new CodegenieError(
    'BAD_USAGE',
    '--remote is not a host, host/owner or host/owner/name',
    'for example, --remote github.com/acme',
  );
}

function placeOf({ env }: Host, { folder, remote }: PlaceFlags): Pick<Rule, 'kind' | 'pattern'> {
  if (folder === '' || (folder !== undefined && remote !== undefined))
    throw new CodegenieError(
      'BAD_USAGE',
      'a rule is for one folder or one remote',
      'give --folder or --remote',
    );
  if (remote !== undefined) return { kind: 'remote', pattern: remotePattern(remote) };
  const path = absolutePath(folder ?? '.', '.', userFolders(env).home);
  return { kind: 'folder', pattern: realPathOf(path) ?? path };
}

export function rowOf({ kind, pattern, accounts }: Rule): string[] {
  return [kind, pattern, accounts.join(', ')];
}

export async function addRule(
  host: Host,
  flags: PlaceFlags,
  written: readonly string[],
): Promise<number> {
  const place = placeOf(host, flags);
  const names = written.flatMap((one) => one.split(',')).map(parseName);
  // A rule that never matches would send its projects to the default, unnoticed.
  if (place.kind === 'folder' && kindOf(place.pattern) !== 'folder')
    throw new CodegenieError(
      'PATH_NOT_FOUND',
      `there is no folder ${place.pattern}`,
      'correct --folder',
    );
  if (place.kind === 'remote' && !/^[^/]*\./.test(place.pattern))
    host.stderr.write(
      `warning: "${place.pattern.split('/')[0] ?? ''}" is taken as the host; for GitHub, begin with github.com/\n`,
    );
  const { rules } = await openAccounts(host.env).registry.update((current) =>
    withRule(current, place, names),
  );
  printTable(host.stdout, rules.filter(({ pattern }) => pattern === place.pattern).map(rowOf));
  return 0;
}

export function listRules({ env, stdout }: Host, json: boolean): number {
  const { rules } = openAccounts(env).registry.read();
  if (json) printJson(stdout, { format_version: 1, rules });
  else
    printTable(
      stdout,
      rules.length > 0
        ? rules.map(rowOf)
        : [["there are no rules, so every project gets its tool's default"]],
    );
  return 0;
}

export async function removeRule(host: Host, flags: PlaceFlags): Promise<number> {
  const place = placeOf(host, flags);
  await openAccounts(host.env).registry.update((current) => withoutRule(current, place));
  printTable(host.stdout, [[`removed the rule for the ${place.kind} ${place.pattern}`]]);
  return 0;
}
