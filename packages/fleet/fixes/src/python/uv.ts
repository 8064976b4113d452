// Runs uv in a scratch copy. Outside the sandbox it builds nothing, and downloads no Python.
import type { Environment } from '@codegenie/exec-allowlist';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import type { Copy, Workbench } from '../recipe';
import { installationsOf } from '../user/installations';
import { isExposed, writeNetrc } from '../user/logins';
import type { PythonSettings } from './settings';

export interface UvRun {
  readonly cwd: string;
  readonly args: readonly string[];
  /** All of the repository's text that can name an index. */
  readonly naming: string;
  readonly env?: Environment;
}

export function runUv(
  copy: Copy,
  workbench: Workbench,
  { logins, addresses, uvConfig }: PythonSettings,
  { cwd, args, naming, env }: UvRun,
): Promise<string> {
  const data = workbench.env.XDG_DATA_HOME || join(workbench.home, '.local/share');
  const pythons = workbench.env.UV_PYTHON_INSTALL_DIR || join(data, 'uv/python');
  copy.write(join(copy.home, '.config/uv/uv.toml'), stringify(uvConfig));
  writeNetrc(
    copy,
    logins.filter(({ host }) => !isExposed(host, naming, addresses)),
  );
  return copy.run('uv', args, {
    cwd,
    readable: [pythons, ...installationsOf(workbench, ['python3', 'python'])],
    env: {
      ...env,
      UV_CACHE_DIR: join(copy.cache, 'uv'),
      UV_PYTHON_INSTALL_DIR: pythons,
      UV_PYTHON_DOWNLOADS: 'never',
      UV_NO_WRAP: '1',
      UV_LINK_MODE: 'copy',
      // The copy has no history to take a version from, and a lock records no dynamic version.
      SETUPTOOLS_SCM_PRETEND_VERSION: '0',
    },
  });
}

export async function uvVersion(workbench: Workbench): Promise<string> {
  const printed = await workbench.inCopy((copy) => copy.run('uv', ['--version']));
  return printed.trim().split(' ', 2).join(' ');
}

export interface Pin {
  readonly name: string;
  readonly version: string;
  readonly marker: string | undefined;
}

/**
 * uv forgets every version of a package that it upgrades. Where there are several, for different
 * environments, each is therefore named with its marker.
 */
export function upgradeFlags(pins: readonly Pin[]): string[] {
  return pins.map((pin) => {
    const isAlone = pins.every((one) => one.name !== pin.name || one.version === pin.version);
    const marker = isAlone || pin.marker === undefined ? '' : `; ${pin.marker}`;
    return `--upgrade-package=${pin.name}==${pin.version}${marker}`;
  });
}
