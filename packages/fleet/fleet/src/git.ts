import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import type { Environment, Programs } from '@codegenie/exec-allowlist';
import { maskCredentials } from '@codegenie/sanitizer';
import { dirname } from 'node:path';

/** Inside a hook, these point at another repository. */
const LOCAL_VARIABLE =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|SHALLOW_FILE|GRAFT_FILE)$/;

const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=',
  // A collection in the background would outlive our lock.
  'gc.autoDetach=false',
  'maintenance.autoDetach=false',
].flatMap((setting) => ['-c', setting]);

const TIMEOUT_MS = 30 * 60_000;

export interface GitOptions {
  readonly input?: string;
  readonly env?: Environment;
  readonly timeoutMs?: number;
}

/** git with the user's credentials and settings, but no hook and no prompt. */
export interface FleetGit {
  /** Its output without the last line end, or why it failed, in one line with no credential. */
  attempt(
    folder: string,
    args: readonly string[],
    options?: GitOptions,
  ): Promise<Result<string, string>>;
  /** Throws `GIT_FAILED`. */
  run(folder: string, args: readonly string[], options?: GitOptions): Promise<string>;
}

function reasonIn(stderr: string): string {
  const lines = stderr.split(/[\r\n]+/).filter((line) => line.trim() && !line.startsWith('hint:'));
  const telling =
    lines.find((line) => /^(?:fatal|error|ssh| ! )|denied/i.test(line)) ?? lines.at(-1);
  return maskCredentials(telling ?? 'git failed')
    .replace(/^fatal: /, '')
    .trim()
    .slice(0, 300);
}

export function openGit(programs: Programs, environment: Environment): FleetGit {
  const inherited = Object.entries(environment).filter(([name]) => !LOCAL_VARIABLE.test(name));
  const base = {
    ...Object.fromEntries(inherited),
    GIT_ALLOW_PROTOCOL: 'file:git:http:https:ssh',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_EDITOR: 'true',
    LC_ALL: 'C',
  };
  const attempt: FleetGit['attempt'] = async (folder, args, options = {}) => {
    // Without a ceiling, a broken repository would let one around it answer, and be changed.
    const env = { ...base, GIT_CEILING_DIRECTORIES: dirname(folder), ...options.env };
    try {
      const { exitCode, stdout, stderr } = await programs.run(
        'git',
        ['-C', folder, '--no-pager', ...SETTINGS, ...args],
        { timeoutMs: TIMEOUT_MS, ...options, env },
      );
      return exitCode === 0 ? ok(String(stdout).replace(/\n$/, '')) : err(reasonIn(stderr));
    } catch (error) {
      if (error instanceof CodegenieError && error.code === 'EXEC_TIMEOUT')
        return err(error.message);
      throw error;
    }
  };
  return {
    attempt,
    async run(folder, args, options): Promise<string> {
      const result = await attempt(folder, args, options);
      if (result.ok) return result.value;
      const message = `git ${args.find((word) => /^[a-z-]+$/.test(word) && word !== '-c') ?? ''}: ${result.problem}`;
      throw new CodegenieError('GIT_FAILED', message, 'run it yourself to see more');
    },
  };
}
