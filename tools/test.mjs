// `npm test`: sets up, runs every project's tests with coverage, and sums jest's summaries.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';

await import('./setup.mjs');

const args = ['run-many', '--targets=test', '--output-style=static', '--coverage'];
const nx = spawn('npm', ['exec', '--', 'nx', ...args, ...process.argv.slice(2)], {
  cwd: new URL('..', import.meta.url),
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
