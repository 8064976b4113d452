import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { runCli } from '../src/cli';

/** Runs one command line in this process. */
export async function runFix(argv: string[], { env = {}, isTTY = false } = {}) {
  const stdout = Object.assign(new PassThrough(), { isTTY });
  const stderr = new PassThrough();
  const outputs = Promise.all([text(stdout), text(stderr)]);
  const status = await runCli(argv, {
    env,
    stdout,
    stderr,
    openStdin: () => Readable.from([]),
  });
  stdout.end();
  stderr.end();
  const [out, err] = await outputs;
  return { status, stdout: out, stderr: err };
}
