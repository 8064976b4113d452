// Times reading a 2 MB and a 20 MB lock of each format into rows, each time in a fresh process.
// Usage: npm run bench:lockfiles
import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LOCK_NAMES, syntheticLock } from './synthetic-locks.mjs';

const RUNS = 5;
const SIZES = [2e6, 2e7];

const READER = `
  import { readFileSync } from 'node:fs';
  import { findPackages, inMemory } from '@codegenie/lockfiles';
  const source = inMemory({ [process.argv[2]]: readFileSync(process.argv[3]) });
  const started = performance.now();
  let parsed;
  const parse = (...args) => source.parse(...args).finally(() => (parsed = performance.now()));
  findPackages({ ...source, parse }).then(({ packages }) =>
    console.log(JSON.stringify({ parseMs: parsed - started, ms: performance.now() - started, found: packages.length })));
`;

const folder = mkdtempSync(join(tmpdir(), 'codegenie-bench-'));
const reader = join(folder, 'reader.js');
const lock = join(folder, 'lock');

function medianMs(name, bytes) {
  const { packages, text } = syntheticLock(name, bytes);
  writeFileSync(lock, text);
  const times = Array.from({ length: RUNS }, () => {
    const { found, ...timing } = JSON.parse(
      execFileSync(process.execPath, [reader, name, lock], { encoding: 'utf8' }),
    );
    if (found !== packages) throw new Error(`${name}: found ${found} of ${packages} packages`);
    return timing;
  });
  const median = (key) => times.map((timing) => timing[key]).sort((a, b) => a - b)[RUNS >> 1];
  return { packages, parseMs: median('parseMs'), ms: median('ms') };
}

try {
  buildSync({
    stdin: { contents: READER, resolveDir: import.meta.dirname },
    outfile: reader,
    bundle: true,
    platform: 'node',
    conditions: ['@codegenie/source'],
    mainFields: ['module', 'main'],
  });
  console.log(
    '| Lock | Packages in 2 MB | Parsed (ms) | As rows (ms) | 20 MB ÷ 2 MB |\n| --- | --- | --- | --- | --- |',
  );
  for (const name of LOCK_NAMES) {
    const [small, large] = SIZES.map((bytes) => medianMs(name, bytes));
    console.log(
      `| ${name} | ${small.packages} | ${small.parseMs.toFixed(0)} | ${small.ms.toFixed(0)} | ${(large.ms / small.ms).toFixed(1)} |`,
    );
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
