// What the benchmarks of real repositories share: each works on a temporary copy, in a bare environment.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Until then, freshly copied files are too young for the stat memo. */
const SETTLE_MS = 2500;

export const CLI = join(import.meta.dirname, '../../apps/cli/bin/codegenie.js');

const scratch = mkdtempSync(join(tmpdir(), 'codegenie-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// Nothing else is passed on: `NODE_EXTRA_CA_CERTS` alone can double the time that Node takes to start.
export const BARE_ENV = { PATH: process.env.PATH, HOME: scratch };

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Calls `bench` with a copy of each repository on the command line. `script` is its name for npm. */
export async function benchEach(script, bench) {
  const repositories = process.argv
    .slice(2)
    .map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  if (repositories.length === 0) {
    console.error(`usage: npm run ${script} -- <repository>…`);
    process.exitCode = 1;
  }
  for (const repository of repositories) {
    const folder = mkdtempSync(join(scratch, 'run-'));
    const root = join(folder, 'repository');
    cpSync(repository, root, { recursive: true, verbatimSymlinks: true });
    await sleep(SETTLE_MS);
    await bench({ name: basename(repository), root, out: join(folder, 'out') });
  }
}
