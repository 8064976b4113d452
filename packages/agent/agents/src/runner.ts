import {
  chooseAccount,
  environmentOf,
  type Account,
  type AccountBook,
  type Project,
} from '@codegenie/accounts';
import { CodegenieError } from '@codegenie/errors';
import type { Environment, Programs } from '@codegenie/exec-allowlist';
import { listFolder, realPathOf } from '@codegenie/safe-fs';
import { resolve } from 'node:path';
import { allowedEnvironment } from './environment';
import { invocationOf, type AgentProfile } from './profile';
import { trackQuota } from './quota';
import { openSandbox, type Sandbox } from './sandbox/bubblewrap';
import type { View } from './sandbox/view';
import { supervise, type Finished } from './supervise';
import { trustArgsFor } from './trust';

export interface RunnerOptions extends Pick<View, 'home' | 'hidden' | 'readable'> {
  readonly env: Environment;
  readonly accounts: AccountBook;
  /** The app's allowlist, with one more program that the user's own files name. */
  readonly programsWith: (program: string, installHint: string) => Programs;
  /** With true, a sandbox that is unavailable is done without. */
  readonly mayDoWithout: boolean;
  readonly warn: (message: string) => void;
}

export interface Place {
  /** The only folder that it may write to, if it is sandboxed. */
  readonly workspace: string;
  /** Set on top of the allowed variables. */
  readonly env?: Environment;
  readonly signal?: AbortSignal;
}

/** Runs one agent, and the commands that go with its work, in one kind of sandbox. */
export interface Runner {
  readonly profile: AgentProfile;
  /** The sandbox was asked for, and is being done without. */
  readonly isDowngraded: boolean;
  /** Throws if the agent is not installed or may not work in a repository, or the project has no account that it may use. */
  accountFor(project: Project): Account | undefined;
  /** With `isReadOnly`, the agent needs no tool, and keeps its own permission checks wherever it runs. */
  agent(
    task: Place & {
      readonly prompt: string;
      readonly project: Project;
      readonly isReadOnly?: boolean;
    },
  ): Promise<Finished>;
  /** It gets no login, and only the variables in `passed`. */
  command(
    argv: readonly string[],
    place: Place & { readonly passed?: readonly string[]; readonly readable?: readonly string[] },
  ): Promise<Finished>;
}

async function sandboxFor(
  { sandbox: mode }: AgentProfile,
  options: RunnerOptions,
): Promise<Sandbox | undefined> {
  const found =
    mode === 'none'
      ? undefined
      : await openSandbox(options.programsWith('env', 'install coreutils'), mode);
  if (found?.ok) return found.value;
  if (found && !options.mayDoWithout)
    throw new CodegenieError(
      'SANDBOX_UNAVAILABLE',
      `the ${mode} sandbox is unavailable: ${found.problem}`,
      'mend that, or choose to do without it with --sandbox none',
    );
  options.warn(
    `${found ? `the sandbox is unavailable (${found.problem})` : 'there is no sandbox'}, so what runs can reach your credentials and files; see --sandbox`,
  );
  return undefined;
}

/** No shell reads a command, so nothing else would do this. */
function withHome(words: readonly string[], home: string): string[] {
  return words.map((word) => (word.startsWith('~/') ? home + word.slice(1) : word));
}

export async function openRunner(written: AgentProfile, options: RunnerOptions): Promise<Runner> {
  // Before the prompt goes in, which is to stay as it is.
  const profile = { ...written, command: withHome(written.command, options.home) };
  const sandbox = await sandboxFor(profile, options);
  const quota = trackQuota(options);

  function start(
    [word = '', ...args]: readonly string[],
    place: Place,
    more: Pick<View, 'account' | 'readable'> & { env: Environment; hint: string },
  ): ReturnType<Programs['start']> {
    const name = word.includes('/') ? resolve(place.workspace, word) : word;
    const program = options.programsWith(name, more.hint).locate(name);
    const env = { ...more.env, ...place.env };
    const cwd = place.workspace;
    if (!sandbox) return options.programsWith(name, more.hint).start(name, args, { cwd, env });
    // A link in the workspace is the repository's or the agent's, and must not bring its target in.
    const real = name.startsWith(`${cwd}/`) ? undefined : realPathOf(program);
    const view = {
      ...options,
      ...more,
      workspace: cwd,
      program: real,
      searchPath: env.PATH ?? '',
      readable: [...options.readable, ...more.readable],
    };
    // A program such as busybox goes by the name that it is called by, so a visible link is kept.
    const [wrapper = '', ...wrapped] = sandbox.wrap(view, [
      /^\/(?:usr|s?bin|opt|nix)\//.test(program) ? program : (real ?? program),
      ...args,
    ]);
    return options.programsWith('env', 'install coreutils').start(wrapper, wrapped, { cwd, env });
  }

  function routedAccount(project: Project): Account | undefined {
    const { account_tool: tool, installHint } = profile;
    const [program = ''] = profile.command;
    if (!/^\.{1,2}\//.test(program)) options.programsWith(program, installHint).locate(program);
    allowedEnvironment(options.env, profile.env);
    const { accounts, rules } =
      tool === undefined ? { accounts: [], rules: [] } : options.accounts.registry.read();
    // Someone who has set up no routing for this tool has just the one login.
    const isRouted =
      accounts.some((one) => one.tool === tool) ||
      rules.some((rule) => rule.accounts.some((name) => name.startsWith(`${tool ?? ''}/`)));
    return tool !== undefined && isRouted
      ? chooseAccount(quota.book, { tool, project })
      : undefined;
  }

  return {
    profile,
    accountFor(project): Account | undefined {
      trustArgsFor(profile, sandbox !== undefined);
      return routedAccount(project);
    },
    isDowngraded: !sandbox && profile.sandbox !== 'none',
    async agent({ prompt, project, isReadOnly = false, ...place }): Promise<Finished> {
      const account = routedAccount(project);
      const allowed = allowedEnvironment(options.env, profile.env);
      const mayBypass = !isReadOnly && (sandbox !== undefined || profile.bypass_permissions);
      const isEmpty = listFolder(place.workspace)?.length === 0;
      const { argv, input } = invocationOf(profile, prompt, [
        ...(mayBypass ? profile.bypass_args : []),
        ...trustArgsFor(profile, sandbox !== undefined || isEmpty),
      ]);
      const env = account ? environmentOf(account, allowed) : allowed;
      const finished = await supervise(
        start(argv, place, { env, account, readable: [], hint: profile.installHint }),
        input,
        { ...place, timeoutSeconds: profile.timeout },
      );
      if (account && finished.outcome === 'failed')
        await quota.afterFailure(account, finished, place.signal);
      return finished;
    },
    async command(argv, { passed = [], readable = [], ...place }): Promise<Finished> {
      const more = {
        env: allowedEnvironment(options.env, passed),
        account: undefined,
        readable,
        hint: 'install it, or correct the command',
      };
      return supervise(start(withHome(argv, options.home), place, more), '', {
        ...place,
        timeoutSeconds: profile.timeout,
      });
    },
  };
}
