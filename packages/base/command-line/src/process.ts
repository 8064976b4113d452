import { systemCodeOf } from '@codegenie/errors';
import type { Host } from './host';
import { reportError } from './report-error';

const SIGNAL_EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/**
 * Gives this process to `run`, and ends it with the exit code that `run` gives. A signal ends it
 * too, through `process.exit` so that exit listeners clean up, unless something else listens for it.
 */
export function runProcess(
  env: Host['env'],
  run: (argv: readonly string[], host: Host) => Promise<number>,
): void {
  const { stdout, stderr } = process;
  for (const [signal, exitCode] of Object.entries(SIGNAL_EXIT_CODES)) {
    process.on(signal, () => {
      if (process.listenerCount(signal) === 1) process.exit(exitCode);
    });
  }
  process.on('uncaughtException', (error) => process.exit(reportError(error, stderr)));
  for (const stream of [stdout, stderr]) {
    stream.on('error', (error) => {
      // The reader has seen enough, as with `| head`.
      if (systemCodeOf(error) !== 'EPIPE') throw error;
    });
  }
  const host = { env, stdout, stderr, openStdin: (): NodeJS.ReadStream => process.stdin };
  void run(process.argv.slice(2), host).then((exitCode) => {
    // Work that timed out may still hold a timer, so the process is ended once its output is out.
    stderr.write('', () => stdout.write('', () => process.exit(exitCode)));
  });
}
