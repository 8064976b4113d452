import { CodegenieError, systemCodeOf } from '@codegenie/errors';
import { isExecutable, kindOf } from '@codegenie/safe-fs';
import { spawn, type ChildProcess } from 'node:child_process';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { installHintFor } from './allowlist';
import { startGroup } from './process-group';
import { runProcess, type RunResult } from './run-process';
import type { RunOptions } from './runner';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface LaunchOptions {
  /** Any folder. By default, ours. */
  readonly cwd?: string;
  /** All that the child gets. By default, what `openPrograms` was given. */
  readonly env?: Environment;
}

export interface Ending {
  /** Null if a signal ended it. */
  readonly exitCode: number | null;
  readonly signal: NodeJS.Signals | null;
}

export interface Attached {
  /** Rejects with `EXEC_MISSING` if it could not be started. */
  readonly ended: Promise<Ending>;
  signal(name: NodeJS.Signals): void;
}

export interface Started extends Attached {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
}

/** Programs for the acting side, which may run anywhere, with the user's environment and with open streams. */
export interface Programs {
  /** The program's absolute path. Throws `EXEC_NOT_ALLOWED` or `EXEC_MISSING`. */
  locate(program: string): string;
  /** Runs to its end. A non-zero exit is a result. */
  run(
    program: string,
    args: readonly string[],
    options?: LaunchOptions & Omit<RunOptions, 'cwd' | 'env'>,
  ): Promise<RunResult>;
  /** With pipes, in a process group of its own. Signals go to the group, which is killed when it or we exit. */
  start(program: string, args: readonly string[], options?: LaunchOptions): Started;
  /** On our own stdin, stdout, stderr and terminal, with any `/dev/fd/N` in `args`, and in our process group. */
  attach(program: string, args: readonly string[], options?: LaunchOptions): Attached;
}

/** A process that left the group can hold the pipes open for ever. */
const DRAIN_MS = 200;

function endingOf(child: ChildProcess, program: string): Promise<Ending> {
  return new Promise((resolve, reject) => {
    const end = (): void => resolve({ exitCode: child.exitCode, signal: child.signalCode });
    child.once('close', end).once('exit', () => setTimeout(end, DRAIN_MS).unref());
    child.on('error', (error) => {
      const reason = systemCodeOf(error) ?? 'no reason given';
      reject(
        new CodegenieError(
          'EXEC_MISSING',
          `${program} could not be started (${reason})`,
          `check that ${program} runs by itself`,
        ),
      );
    });
  });
}

function startPiped(path: string, args: readonly string[], options: LaunchOptions): Started {
  const { child } = startGroup(path, args, { ...options, stdio: 'pipe' });
  const { stdin, stdout, stderr } = child;
  if (!stdin || !stdout || !stderr)
    throw new CodegenieError('EXEC_MISSING', `${path} got no pipes`, 'raise "ulimit -n"');
  // A program that ends without reading it all says why through its exit code.
  stdin.on('error', () => undefined);
  function signal(name: NodeJS.Signals): void {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    try {
      process.kill(-child.pid, name);
    } catch {
      // The group has already ended.
    }
  }
  return { stdin, stdout, stderr, signal, ended: endingOf(child, path) };
}

/** Node keeps other descriptors from a child, but a shell's `<(…)` arrives as the name of one. */
function inherited(args: readonly string[]): ('inherit' | 'ignore')[] {
  const named = args
    .flatMap((arg) => /(?:^|=)\/(?:dev|proc\/self)\/fd\/(\d{1,3})$/.exec(arg)?.[1] ?? [])
    .map(Number)
    .filter((descriptor) => kindOf(`/dev/fd/${descriptor}`) !== 'missing');
  return Array.from({ length: Math.max(2, ...named) + 1 }, (_, descriptor) =>
    descriptor <= 2 || named.includes(descriptor) ? 'inherit' : 'ignore',
  );
}

/** `allowlist` maps each allowed program, a name or an absolute path, to how it is installed. */
export function openPrograms(
  allowlist: Readonly<Record<string, string>>,
  environment: Environment,
): Programs {
  // A relative folder would find a program in whichever repository we are working in.
  const folders = (environment.PATH ?? '').split(delimiter).filter(isAbsolute);
  function locate(program: string): string {
    const installHint = installHintFor(allowlist, program);
    const candidates = isAbsolute(program) ? [program] : folders.map((one) => join(one, program));
    const path = candidates.find(isExecutable);
    if (path !== undefined) return path;
    const problem = isAbsolute(program) ? 'is not an executable file' : 'is not on PATH';
    throw new CodegenieError('EXEC_MISSING', `${program} ${problem}`, installHint);
  }
  return {
    locate,
    run: async (program, args, options = {}) =>
      runProcess(locate(program), args, {
        ...options,
        env: options.env ?? environment,
        timeoutMs: options.timeoutMs ?? 30_000,
        maxOutputBytes: options.maxOutputBytes ?? 64 * 2 ** 20,
      }),
    start: (program, args, { cwd, env = environment } = {}) =>
      startPiped(locate(program), args, { cwd, env }),
    attach(program, args, { cwd, env = environment } = {}): Attached {
      const child = spawn(locate(program), args, {
        cwd,
        env,
        stdio: inherited(args),
        shell: false,
      });
      return { ended: endingOf(child, program), signal: (name) => void child.kill(name) };
    },
  };
}
