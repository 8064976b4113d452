// `npm test`: sets up, runs every project's tests with coverage, and sums jest's summaries.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import { memoryFolder } from './testing/memory-folder.js';

await import('./setup.mjs');

// Node would read these certificates each time it starts, and no test reaches the network.
delete process.env.NODE_EXTRA_CA_CERTS;

// Where `makeFolder` works. It is not TMPDIR, which would move jest's cache too.
const folder = process.env.TMPDIR ? undefined : memoryFolder();
if (folder) process.env.TEST_TMPDIR ??= folder;

const root = new URL('..', import.meta.url);
const cores = Math.min(availableParallelism(), 16);

await Promise.all(
  Array.from({ length: cores }, (_, shard) => {
    const args = ['tools/testing/transpile-all.js', String(shard), String(cores)];
    return once(spawn(process.execPath, args, { cwd: root, stdio: 'inherit' }), 'close');
  }),
);

// Left alone, each of the projects that run at once would start a worker for every core.
const workers = cores >= 4 ? 2 : 1;
// One more than fit, since a project spends part of its time waiting for processes and timers.
const projects = Math.floor(cores / workers) + 1;
const args = [
  'run-many',
  '--targets=test',
  '--output-style=static',
  `--parallel=${projects}`,
  '--coverage',
  `--maxWorkers=${workers}`,
];
const nx = spawn('npm', ['exec', '--', 'nx', ...args, ...process.argv.slice(2)], {
  cwd: root,
  stdio: ['ignore', 'pipe', 'inherit'],
});
let output = '';
nx.stdout.setEncoding('utf8').on('data', (text) => {
  output += text;
  process.stdout.write(text);
});
const [status] = await once(nx, 'close');

const summaries = stripVTControlCharacters(output).match(/^Tests: .* total/gm) ?? [];
const sum = (pattern) =>
  summaries.reduce((total, line) => total + Number(pattern.exec(line)?.[1] ?? 0), 0);
let failed = sum(/(\d+) failed/);
if (status !== 0 && failed === 0) {
  console.log('A build, a test file or a coverage floor failed, which counts as one failure.');
  failed = 1;
}
console.log(`${sum(/(\d+) passed/)} passed, ${failed} failed`);
process.exitCode = status ?? 1;
