// Starts a program in a scratch copy: as it is, or in the sandbox if the repository's code will run.
import { CodegenieError } from '@codegenie/errors';
import { openPrograms, type Environment, type RunResult } from '@codegenie/exec-allowlist';
import { realPathOf } from '@codegenie/safe-fs';
import { join } from 'node:path';
import type { FixOptions } from '../options';
import { FIX_PROGRAMS } from '../recipes';
import { certificatesIn, minimalEnvironment, withoutProxyLogins } from './environment';

const TIMEOUT_MS = 30 * 60_000;

export interface Launch {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: Environment;
  /** The user named the program, so it needs no place on the allowlist. */
  readonly isUsersOwn?: boolean;
}

export interface Confinement {
  /** What of the repository's will run, for the message where there is no sandbox. */
  readonly runs: string;
  readonly mode: NonNullable<FixOptions['sandbox']>;
  /** The only folder that can be written to. */
  readonly workspace: string;
  readonly readable?: readonly string[] | undefined;
}

export type Launcher = (launch: Launch, confinement?: Confinement) => Promise<RunResult>;

export function launcherFor(root: string, home: string, options: FixOptions): Launcher {
  const base = minimalEnvironment(options.env, root);
  const limits = { timeoutMs: TIMEOUT_MS, signal: options.signal };

  return async ({ argv: [program = '', ...args], cwd, env: more, isUsersOwn }, confinement) => {
    const own = isUsersOwn ? { [program]: 'install it, or correct the command' } : {};
    const programs = openPrograms({ ...own, ...(options.allowlist ?? FIX_PROGRAMS) }, base);
    const env = confinement ? withoutProxyLogins({ ...base, ...more }) : { ...base, ...more };
    if (confinement === undefined || confinement.mode === 'none')
      return programs.run(program, args, { cwd, env, ...limits });

    const { runs, mode, workspace, readable = [] } = confinement;
    const path = programs.locate(program);
    const { openSandbox } = await import('@codegenie/agents');
    const sandbox = await openSandbox(programs, mode);
    if (!sandbox.ok)
      throw new CodegenieError(
        'SANDBOX_UNAVAILABLE',
        `this runs ${runs}, and the sandbox is unavailable: ${sandbox.problem}`,
        'mend that, or pass --sandbox none if you trust the repository',
      );
    // A link in the copy is the repository's, and must not bring its target in.
    const real = path.startsWith(`${workspace}/`) ? undefined : realPathOf(path);
    const view = {
      workspace,
      home,
      searchPath: base.PATH ?? '',
      program: real,
      readable: [...certificatesIn(base), ...readable],
      hidden: [root, join(home, '.codegenie')],
      account: undefined,
    };
    const inside = [programs.locate('env'), `--chdir=${cwd}`, real ?? path, ...args];
    const [wrapper = '', ...wrapped] = sandbox.value.wrap(view, inside);
    return programs.run(wrapper, wrapped, { cwd, env, ...limits });
  };
}
