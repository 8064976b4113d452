import { CodegenieError, systemCodeOf } from '@codegenie/errors';
import { insistOnWholeWrites } from '@codegenie/safe-fs/whole-writes';
import type { Host } from './host';
import { reportError } from './report-error';
import { exitOnSignals } from './signals';

const NO_ROOM: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is at its size limit',
};

function onWriteError(name: string, error: Error): void {
  const code = systemCodeOf(error);
  // The reader has seen enough, as with `| head`.
  if (code === 'EPIPE') return;
  if (code === undefined) throw error;
  throw new CodegenieError(
    'OUTPUT_NOT_WRITABLE',
    `cannot write to ${name}: ${NO_ROOM[code] ?? code}`,
    `the output is incomplete; ${code in NO_ROOM ? 'free some space, or ' : ''}send it somewhere else`,
    { cause: error },
  );
}

/** Gives this process to `run`, and ends it with the exit code that `run` gives, or on a signal. */
export function runProcess(
  env: Host['env'],
  run: (argv: readonly string[], host: Host) => Promise<number>,
): void {
  const { stdout, stderr } = process;
  exitOnSignals();
  process.on('uncaughtException', (error) => process.exit(reportError(error, stderr)));
  insistOnWholeWrites(stdout);
  stdout.on('error', (error: Error) => onWriteError('stdout', error));
  stderr.on('error', (error: Error) => onWriteError('stderr', error));
  const host = { env, stdout, stderr, openStdin: (): NodeJS.ReadStream => process.stdin };
  void run(process.argv.slice(2), host).then((exitCode) => {
    // Work that timed out may still hold a timer, so the process is ended once its output is out.
    stderr.write('', () => stdout.write('', () => process.exit(exitCode)));
  });
}
