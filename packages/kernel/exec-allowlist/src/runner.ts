import { CodegenieError } from '@codegenie/errors';
import { isInside, kindOf, realPathOf } from '@codegenie/safe-fs';
import { delimiter, resolve } from 'node:path';
import { installHintFor } from './allowlist';
import { environmentFor } from './environment';
import { findProgram, trustedFolders } from './find-program';
import { runProcess, type RunResult } from './run-process';

export interface RunOptions {
  /** Relative to the root, and inside it. */
  readonly cwd?: string;
  /** Given on top of PATH, HOME, LANG and LC_ALL. */
  readonly env?: Readonly<Record<string, string>>;
  /** 30 s by default. */
  readonly timeoutMs?: number;
  /** 64 MB by default, for stdout and stderr together. */
  readonly maxOutputBytes?: number;
  readonly signal?: AbortSignal;
  /** Written to its stdin, which is then closed. */
  readonly input?: string;
}

export interface Runner {
  /** The program's absolute path. Throws `EXEC_NOT_ALLOWED` or `EXEC_MISSING`. */
  locate(program: string): string;
  /** A non-zero exit is a result. Being refused, missing, too slow or too loud is an error. */
  run(program: string, args: readonly string[], options?: RunOptions): Promise<RunResult>;
}

/** Runs programs in `root`. `allowlist` maps each allowed program to how it is installed. */
export function createRunner(root: string, allowlist: Readonly<Record<string, string>>): Runner {
  const realRoot = realPathOf(root) ?? resolve(root);
  // The child gets this PATH too: a wrapper script looks up its own interpreter and commands there.
  let searchPath: string | undefined;
  const located = new Map<string, string>();

  function locate(program: string): string {
    const installHint = installHintFor(allowlist, program);
    const path = located.get(program) ?? findProgram(program, realRoot);
    if (path === undefined)
      throw new CodegenieError('EXEC_MISSING', `${program} is not on PATH`, installHint);
    located.set(program, path);
    return path;
  }

  async function run(
    program: string,
    args: readonly string[],
    options: RunOptions = {},
  ): Promise<RunResult> {
    const path = locate(program);
    const cwd = realPathOf(resolve(realRoot, options.cwd ?? '.'));
    if (cwd === undefined || !isInside(realRoot, cwd) || kindOf(cwd) !== 'folder') {
      throw new CodegenieError(
        'EXEC_BAD_FOLDER',
        `${program} may not run in "${options.cwd ?? '.'}"`,
        'choose a folder inside the repository',
      );
    }
    searchPath ??= trustedFolders(realRoot).join(delimiter);
    return runProcess(path, args, {
      cwd,
      env: environmentFor(program, { PATH: searchPath, ...options.env }),
      timeoutMs: options.timeoutMs ?? 30_000,
      maxOutputBytes: options.maxOutputBytes ?? 64 * 2 ** 20,
      signal: options.signal,
      input: options.input,
    });
  }

  return { locate, run };
}
