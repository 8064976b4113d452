// A workspace has none of the clone's config, so how the user signs is read there and carried over.
import { kindOf } from '@codegenie/safe-fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import type { FleetGit } from './git';
import type { Repository } from './repos/repository';

type Setting = readonly [name: string, value: string];

export interface Signing {
  readonly isOn: boolean;
  /** git config that signs, or does not, as the user's clone would. A later setting wins. */
  readonly settings: readonly Setting[];
}

const SIGNING_SETTING =
  /^(?:user\.signingkey|gpg\.(?:format|(?:\w+\.)?program|ssh\.defaultkeycommand))$/;

/** Left relative, a path would name a file of the workspace, which someone else wrote. */
function anchored([name, value]: Setting, folder: string, isSsh: boolean): Setting {
  if (value === '' || isAbsolute(value) || value.startsWith('~')) return [name, value];
  if (name === 'gpg.ssh.defaultkeycommand') {
    const quoted = `"${folder.replace(/["\\]/g, '\\$&')}"`;
    return [name, /^[^\s"']+\//.test(value) ? `${quoted}/${value}` : value];
  }
  const isPath =
    name === 'user.signingkey' ? isSsh && !/^(?:key::|ssh-)/.test(value) : value.includes('/');
  return [name, isPath ? resolve(folder, value) : value];
}

/** How the user signs in this repository. Without a clone, `workspace` is asked in its place. */
export async function signingOf(
  git: FleetGit,
  { clone, url }: Repository,
  workspace: string,
): Promise<Signing> {
  const hasClone = clone !== undefined && kindOf(clone) === 'folder';
  // So that an `includeIf "hasconfig:remote.*.url:…"` applies as it would in a clone.
  const remote = hasClone || url === undefined ? [] : ['-c', `remote.origin.url=${url}`];
  const config = (...args: string[]): Promise<string> =>
    git.run(hasClone ? clone : workspace, [...remote, 'config', ...args]);
  if ((await config('--type=bool', '--default=false', '--get', 'commit.gpgsign')) !== 'true')
    return { isOn: false, settings: [['commit.gpgsign', 'false']] };
  const found = (await config('-z', '--list')).split('\0').flatMap((entry): Setting[] => {
    const [name = '', ...lines] = entry.split('\n');
    return SIGNING_SETTING.test(name) ? [[name, lines.join('\n')]] : [];
  });
  const isSsh = found.findLast(([name]) => name === 'gpg.format')?.[1] === 'ssh';
  const folder = hasClone ? clone : dirname(workspace);
  return {
    isOn: true,
    settings: [['commit.gpgsign', 'true'], ...found.map((one) => anchored(one, folder, isSsh))],
  };
}

/** The settings as git's own flags, which go before its command. */
export function signingFlags({ settings }: Signing): string[] {
  return settings.flatMap(([name, value]) => ['-c', `${name}=${value}`]);
}
