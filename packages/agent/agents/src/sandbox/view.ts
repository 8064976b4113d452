import type { Account } from '@codegenie/accounts';
import { isInside, kindOf, realPathOf } from '@codegenie/safe-fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc', '/opt', '/nix/store'];

/** What an account's home shows. All else in it, history included, is empty and is thrown away. */
const IN_HOME = {
  // Renewing a login spends its token, so the real file is mounted: a copy would lose the new one to a
  // kill, and hide it from other agents. A mounted file cannot be renamed over. Codex writes in place,
  // and Claude Code does once its rename has failed.
  codex: { login: ['auth.json'], config: ['config.toml', 'AGENTS.md', 'skills'] },
  claude: {
    login: ['.credentials.json'],
    config: ['.claude.json', 'settings.json', 'CLAUDE.md', 'agents', 'commands', 'skills'],
  },
};

/** What a sandboxed program is to see. */
export interface View {
  readonly workspace: string;
  readonly home: string;
  readonly searchPath: string;
  /** The program's real path, unless it is in the workspace. */
  readonly program: string | undefined;
  /** More that it may read. */
  readonly readable: readonly string[];
  /** Clones, homes and our own state: never shown, even below `/opt` or on PATH. */
  readonly hidden: readonly string[];
  readonly account: Pick<Account, 'tool' | 'home'> | undefined;
}

const isSystem = (path: string): boolean => SYSTEM.some((folder) => isInside(folder, path));

/** The source is resolved here, as a link's target would not be there inside. */
function bind(flag: string, path: string): string[] {
  const real = realPathOf(path);
  return real === undefined ? [] : [flag, real, path];
}

/** Tools that were installed in a home: the folders on PATH, their global npm packages, and the program's own files. */
function toolsOf({ searchPath, program, home, hidden }: View): {
  folders: string[];
  own: string[];
} {
  const onPath = searchPath.split(delimiter).filter(isAbsolute);
  const revealsMore = (path: string): boolean =>
    isInside(path, home) ||
    hidden.some((secret) => isInside(path, secret) || isInside(secret, path));
  const folders = onPath
    .flatMap((folder) =>
      basename(folder) === 'bin' ? [folder, join(dirname(folder), 'lib/node_modules')] : [folder],
    )
    .filter(
      (folder) => ![folder, realPathOf(folder) ?? folder].some(revealsMore) && !isSystem(folder),
    );
  const own =
    program === undefined || (isSystem(program) && !hidden.some((path) => isInside(path, program)))
      ? []
      : [/^.*?\/node_modules(?=\/)/.exec(program)?.[0] ?? program];
  return { folders: [...new Set(folders)], own };
}

function accountMounts({ tool, home }: NonNullable<View['account']>): string[] {
  const { login, config } = IN_HOME[tool];
  return [
    '--tmpfs',
    home,
    ...login.flatMap((name) => bind('--bind', join(home, name))),
    ...config.flatMap((name) => bind('--ro-bind', join(home, name))),
  ];
}

/** bubblewrap's mounts, each on top of those before it. */
export function mountsFor(view: View): string[] {
  const { workspace, home, readable, hidden, account } = view;
  const { folders, own } = toolsOf(view);
  const masked = [
    ...hidden.filter((path) => isSystem(path) && kindOf(path) === 'folder'),
    home,
  ].filter((path) => path !== '/');
  // systemd and NetworkManager keep it under /run.
  const resolver = realPathOf('/etc/resolv.conf');
  return [
    ...SYSTEM.flatMap((folder) => bind('--ro-bind', folder)),
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp', '--tmpfs', '/run'],
    ...masked.flatMap((path) => ['--tmpfs', path]),
    ...[...(resolver === undefined ? [] : [resolver]), ...folders, ...own, ...readable]
      .filter((path) => !isInside(workspace, path))
      .flatMap((path) => bind('--ro-bind', path)),
    ...(account ? accountMounts(account) : []),
    ...['--bind', workspace, workspace, '--chdir', workspace],
  ];
}
