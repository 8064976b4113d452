// Times whole processes, interleaved, on a temporary copy of each repository.
// Usage: npm run bench -- <repository>…   (the documented figures are for express, vite and spring-boot)
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { editsIn } from './edits.mjs';
import { peakMemoryMb } from './peak-memory.mjs';
import { BARE_ENV, benchEach, CLI, median } from './repositories.mjs';

const ROUNDS = Number(process.env.BENCH_ROUNDS) || 11;

const env = {
  ...BARE_ENV,
  SYFT_CHECK_FOR_APP_UPDATE: 'false',
  SYFT_GOLANG_USE_PACKAGES_LIB: 'false',
  SYFT_JAVASCRIPT_INCLUDE_DEV_DEPENDENCIES: 'true',
};

const run = (...[program, ...args]) => execFileSync(program, args, { env, stdio: 'ignore' });
const node = (...args) => run(process.execPath, ...args);
const isInstalled = (program) => spawnSync(program, ['--version'], { env }).status === 0;

/** Name → what to time, and what to do before that. Each round leaves the cache warm for the next. */
function measuresFor(root, out, gather, edits) {
  const afterEdit = (before) => ({ before, action: gather, against: 'syft' });
  return {
    'node -e 0': { action: () => node('-e', '0') },
    '--version': { action: () => node(CLI, '--version'), against: 'node -e 0' },
    '--help': { action: () => node(CLI, '--help'), against: 'node -e 0' },
    floor: { action: () => (node('-e', '0'), run('git', '-C', root, 'status')) },
    // The first gather after an edit still reads that file, which was too young to be remembered.
    'nothing changed': { before: gather, action: gather, against: 'floor' },
    'a comment added at the end': afterEdit(edits.commentAtEnd),
    'a comment added at the top': afterEdit(edits.commentAtTop),
    'an import added': afterEdit(edits.addImport),
    'a comment added to a test': afterEdit(edits.commentInTest),
    'a file added': afterEdit(edits.addFile),
    cold: afterEdit(() => rmSync(out, { recursive: true })),
    ...(isInstalled('syft') && {
      syft: { action: () => run('syft', 'scan', `dir:${root}`, '-o', 'syft-json') },
    }),
    ...(isInstalled('tokei') && { tokei: { action: () => run('tokei', root) } }),
  };
}

function mediansOf(measures) {
  const times = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const [name, { before, action }] of Object.entries(measures)) {
      before?.();
      const started = performance.now();
      action();
      times[name].push(performance.now() - started);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

function bytesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
}

function cacheGrowth(out, gather, edit) {
  const before = bytesIn(join(out, 'cache'));
  for (let count = 0; count < 10; count += 1) {
    edit();
    gather();
  }
  return bytesIn(join(out, 'cache')) / before - 1;
}

async function bench({ name: repository, root, out }) {
  const args = [CLI, 'gather', root, '--out', out];
  const gather = () => node(...args);
  gather();
  const edits = editsIn(root, out);
  const measures = measuresFor(root, out, gather, edits);
  const medians = mediansOf(measures);
  console.log(`\n| ${repository} | Median (ms) | Ratio |\n| --- | --- | --- |`);
  for (const [name, { against }] of Object.entries(measures)) {
    const ratio =
      against in medians ? `${(medians[name] / medians[against]).toFixed(2)} × ${against}` : '';
    console.log(`| ${name} | ${medians[name].toFixed(0)} | ${ratio} |`);
  }
  const growth = cacheGrowth(out, gather, edits.commentAtEnd);
  console.log(`\nThe cache after ten comments: ${(100 * growth).toFixed(1)}% larger`);
  rmSync(out, { recursive: true });
  const peak = await peakMemoryMb(args, env);
  console.log(`Peak memory, cold, with child processes: ${peak.toFixed(0)} MB`);
}

await benchEach('bench', bench);
