// Times what `cdx` and `cld` add to Node's own start, and fails if that is 50 ms or more.
// Usage: npm run bench:launch
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const ROUNDS = 51;
const RULES = 10;
const GOAL_MS = 50;
const BIN = join(import.meta.dirname, '../../apps/agent/bin');

const scratch = mkdtempSync(join(tmpdir(), 'codegenie-bench-'));
const project = join(scratch, 'project');
// Nothing else is passed on: `NODE_EXTRA_CA_CERTS` alone can double the time that Node takes to start.
const env = { PATH: [scratch, process.env.PATH].join(delimiter), HOME: scratch };
const run = (program, ...args) =>
  execFileSync(program, args, { cwd: project, env, stdio: ['ignore', 'ignore', 'inherit'] });
const account = (...args) =>
  run(process.execPath, join(BIN, 'codegenie-agent.js'), 'account', ...args);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A clone whose rule passes over a signed-out account, for tools that exit at once. */
function setUp() {
  mkdirSync(project);
  run('git', 'init', '-q');
  run('git', 'remote', 'add', 'origin', 'https://example.com/owner-0/project');
  const names = ['codex', 'claude'].flatMap((tool) => [`${tool}/lapsed`, `${tool}/work`]);
  for (const name of names) account('add', name, '--no-login');
  const health = join(scratch, '.local/share/codegenie/accounts/health');
  mkdirSync(health, { recursive: true });
  for (const tool of ['codex', 'claude']) {
    writeFileSync(join(scratch, tool), '#!/bin/sh\n', { mode: 0o755 });
    const lapsed = { format_version: 1, taken_at: Date.now(), status: 'signed_out' };
    writeFileSync(join(health, `${tool}+lapsed.json`), JSON.stringify(lapsed));
  }
  for (let index = 0; index < RULES; index++)
    account('rule', 'add', '--remote', `example.com/owner-${index}`, ...names);
}

try {
  setUp();
  const lines = {
    'node -e 0': ['-e', '0'],
    cdx: [join(BIN, 'cdx.js')],
    cld: [join(BIN, 'cld.js')],
  };
  const times = Object.fromEntries(Object.keys(lines).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, args] of Object.entries(lines)) {
      const started = performance.now();
      run(process.execPath, ...args);
      times[name].push(performance.now() - started);
    }
  }
  const floor = median(times['node -e 0']);
  console.log(`node -e 0: ${floor.toFixed(0)} ms`);
  for (const name of ['cdx', 'cld']) {
    const added = median(times[name]) - floor;
    console.log(`${name}: ${added.toFixed(0)} ms more (goal: under ${GOAL_MS})`);
    if (added >= GOAL_MS) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
