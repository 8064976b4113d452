import type { Started } from '@codegenie/exec-allowlist';
import { maskCredentials } from '@codegenie/sanitizer';
import type { Readable } from 'node:stream';

const GRACE_MS = 5000;
const KEPT_CHARS = 2 ** 20;

export interface Finished {
  readonly outcome: 'succeeded' | 'failed' | 'timed_out' | 'interrupted';
  /** In words that follow the program's name. */
  readonly reason: string;
  /** The end of each, if there was much. */
  readonly stdout: string;
  readonly stderr: string;
}

export interface Limits {
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
  /** Between SIGTERM and SIGKILL. */
  readonly graceMs?: number;
}

/** The last line is usually why. Node and npm end with one that says nothing, and give the cause above it. */
function causeIn(output: string): string | undefined {
  const lines = output.split('\n');
  const last = lines.at(-1) ?? '';
  if (/^Node\.js v\d/.test(last)) return lines.findLast((line) => /^\w*Error\b/.test(line)) ?? last;
  if (!/^npm (?:error|ERR!) /.test(last)) return last;
  return (
    lines.find((line) => /^npm (?:error|ERR!) (?!code |syscall |path |errno )\S/.test(line)) ?? last
  );
}

/** What became of a program, with the line that says why. */
export function describeEnding({ outcome, reason, stdout, stderr }: Finished): string {
  const cause = causeIn(stderr.trim() || stdout.trim());
  return outcome === 'failed' && cause
    ? `${reason}: ${maskCredentials(cause).slice(0, 300)}`
    : reason;
}

function tailOf(stream: Readable): () => string {
  let text = '';
  stream.setEncoding('utf8').on('data', (more: string) => {
    text = text.length > 2 * KEPT_CHARS ? text.slice(-KEPT_CHARS) + more : text + more;
  });
  return () => {
    stream.destroy();
    return text;
  };
}

/** Sees a program to its end. Past its limits, its whole process group is asked to stop, and then made to. */
export async function supervise(
  child: Started,
  input: string,
  { timeoutSeconds, signal, graceMs = GRACE_MS }: Limits,
): Promise<Finished> {
  const stdout = tailOf(child.stdout);
  const stderr = tailOf(child.stderr);
  const state: { stopped?: Pick<Finished, 'outcome' | 'reason'>; killer?: NodeJS.Timeout } = {};
  function stop(outcome: Finished['outcome'], reason: string): void {
    if (state.stopped) return;
    state.stopped = { outcome, reason };
    child.signal('SIGTERM');
    state.killer = setTimeout(() => child.signal('SIGKILL'), graceMs);
  }
  const interrupt = (): void => stop('interrupted', 'was interrupted');
  const timer = setTimeout(
    () => stop('timed_out', `timed out after ${timeoutSeconds} s`),
    timeoutSeconds * 1000,
  );
  if (signal?.aborted) interrupt();
  signal?.addEventListener('abort', interrupt);
  child.stdin.end(input);
  try {
    const { exitCode, signal: fatal } = await child.ended;
    const reason = fatal === null ? `exited with ${String(exitCode)}` : `was ended by ${fatal}`;
    return {
      outcome: exitCode === 0 ? 'succeeded' : 'failed',
      reason,
      ...state.stopped,
      stdout: stdout(),
      stderr: stderr(),
    };
  } finally {
    for (const pending of [timer, state.killer]) clearTimeout(pending);
    signal?.removeEventListener('abort', interrupt);
  }
}
