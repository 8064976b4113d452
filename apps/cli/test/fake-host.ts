import { makeFolder } from '@codegenie/testing';
import { PassThrough, Readable } from 'node:stream';
import { runCli } from '../src/cli';

interface Setting {
  /** Whether all three streams are a terminal. */
  readonly isTTY?: boolean;
  readonly columns?: number;
  readonly typed?: string;
  readonly env?: Record<string, string>;
}

/** Runs a command line in this process, with a home folder of its own unless `env` gives one. */
export async function cli(argv: string[], { isTTY, columns, typed = '', env }: Setting = {}) {
  const text = { stdout: '', stderr: '' };
  const output = (name: keyof typeof text) =>
    Object.assign(new PassThrough(), { isTTY, columns }).on('data', (chunk: Buffer) => {
      text[name] += chunk.toString();
    });
  const stdin = Object.assign(Readable.from([typed]), { isTTY });
  const status = await runCli(argv, {
    env: { HOME: makeFolder(), ...env },
    stdout: output('stdout'),
    stderr: output('stderr'),
    openStdin: () => stdin,
  });
  await new Promise(setImmediate);
  return { status, ...text };
}

export function logOf(stderr: string): Record<string, unknown>[] {
  return stderr
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export function eventsOf(stderr: string) {
  return logOf(stderr).map(({ event }) => event);
}
