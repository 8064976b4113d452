import { CodegenieError, systemCodeOf } from '@codegenie/errors';
import { basename } from 'node:path';
import { startGroup } from './process-group';

export interface RunResult {
  /** Null if a signal ended it. */
  readonly exitCode: number | null;
  readonly stdout: Buffer;
  readonly stderr: string;
}

interface Invocation {
  readonly cwd?: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly timeoutMs: number;
  readonly maxOutputBytes: number;
  readonly signal?: AbortSignal;
  readonly input?: string;
}

export function runProcess(
  path: string,
  args: readonly string[],
  invocation: Invocation,
): Promise<RunResult> {
  const { cwd, env, timeoutMs, maxOutputBytes, signal, input } = invocation;
  const name = basename(path);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const { child, kill } = startGroup(path, args, {
      cwd,
      env,
      stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    });
    // A program that ends without reading it all says why through its exit code.
    child.stdin?.on('error', () => undefined).end(input);
    const output = { stdout: [] as Buffer[], stderr: [] as Buffer[], bytes: 0 };
    const release = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      kill();
      child.stdout?.destroy();
      child.stderr?.destroy();
    };
    const fail = (error: Error): void => {
      release();
      reject(error);
    };
    const abort = (): void => fail(signal?.reason as Error);
    const timer = setTimeout(
      () =>
        fail(
          new CodegenieError(
            'EXEC_TIMEOUT',
            `${name} did not finish within ${timeoutMs / 1000} s`,
            'run it yourself to see what it waits for',
          ),
        ),
      timeoutMs,
    );
    signal?.addEventListener('abort', abort);
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream]?.on('data', (chunk: Buffer) => {
        output[stream].push(chunk);
        output.bytes += chunk.length;
        if (output.bytes <= maxOutputBytes) return;
        fail(
          new CodegenieError(
            'EXEC_OUTPUT_LIMIT',
            `${name} printed more than ${maxOutputBytes} bytes`,
            'ask it for less',
          ),
        );
      });
    }
    child.once('error', (error) =>
      fail(
        new CodegenieError(
          'EXEC_MISSING',
          `${name} could not be started (${systemCodeOf(error) ?? 'no reason given'})`,
          `reinstall ${name}`,
        ),
      ),
    );
    child.once('close', (exitCode) => {
      release();
      resolve({
        exitCode,
        stdout: Buffer.concat(output.stdout),
        stderr: Buffer.concat(output.stderr).toString(),
      });
    });
  });
}
