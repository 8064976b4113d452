import { systemCodeOf } from '@codegenie/errors';
import { runCli } from './cli';
import { reportError } from './report-error';

const SIGNAL_EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

// Locks and temporary files live only inside synchronous code, which a handler cannot interrupt,
// and exit listeners end child processes. So exiting from here leaves nothing behind.
for (const [signal, exitCode] of Object.entries(SIGNAL_EXIT_CODES))
  process.on(signal, () => process.exit(exitCode));

process.on('uncaughtException', (error) => process.exit(reportError(error, process.stderr)));

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    // The reader has seen enough, as with `| head`.
    if (systemCodeOf(error) !== 'EPIPE') throw error;
  });
}

const host = {
  env: process.env,
  stdout: process.stdout,
  stderr: process.stderr,
  openStdin: (): NodeJS.ReadStream => process.stdin,
};

void runCli(process.argv.slice(2), host).then((exitCode) => {
  // A probe that timed out may still hold a timer, so the process is ended once its output is out.
  process.stderr.write('', () => process.stdout.write('', () => process.exit(exitCode)));
});
