// How a gather grows with the size of a repository, and with the number of earlier runs.
// Usage: npm run bench:scale [-- size|history]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { A_SOURCE_FILE, writeRepository } from './scale-repository.mjs';

const SIZES = [30_000, 300_000];
const EARLIER_RUNS = [2, 1000];
const RUNS_PER_EDIT = 10;
/** Until then, freshly written files are too young for the stat memo. */
const SETTLE_MS = 2500;
const CLI = join(import.meta.dirname, '../../apps/cli/bin/codegenie.js');

const scratch = fs.mkdtempSync(join(tmpdir(), 'codegenie-scale-'));
const meter = join(scratch, 'meter.js');
const usageFile = join(scratch, 'usage.json');
const env = { PATH: process.env.PATH, HOME: scratch };
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

function printHead(...titles) {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => '---'));
}

async function makeRepository(files) {
  const root = fs.mkdtempSync(join(scratch, 'repository-'));
  const git = (...args) => execFileSync('git', args, { cwd: root, env, stdio: 'ignore' });
  writeRepository(root, files);
  git('init');
  // Only the index is needed. Writing an object for each file would take longer than all the rest.
  const input = execFileSync('git', ['ls-files', '-oz'], { cwd: root, env, maxBuffer: Infinity });
  execFileSync('git', ['update-index', '--add', '--info-only', '-z', '--stdin'], {
    cwd: root,
    env,
    input,
  });
  await sleep(SETTLE_MS);
  return root;
}

/** A run in which a probe failed or timed out did less work, so it gives no figure. */
function gather(root) {
  const started = performance.now();
  const argv = ['--require', meter, CLI, 'gather', root, '--json'];
  const { probes } = JSON.parse(execFileSync(process.execPath, argv, { env, stdio: 'pipe' }));
  const wall = performance.now() - started;
  const failed = Object.entries(probes).filter(([, { errors }]) => errors?.length > 0);
  if (failed.length > 0) throw new Error(`probes failed: ${JSON.stringify(failed)}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(fs.readFileSync(usageFile, 'utf8'));
  return { wall, cpu: (userCPUTime + systemCPUTime) / 1000, peak: maxRSS / 1024 };
}

function figuresOf(runs) {
  return ['wall', 'cpu', 'peak'].map((name) => median(runs.map((run) => run[name])));
}

function printFigures(title, figures, ...more) {
  printRow(title, ...figures.map((figure) => figure.toFixed(0)), ...more);
}

function printRatios(title, [small, large], ...more) {
  printRow(title, ...large.map((figure, nth) => `${(figure / small[nth]).toFixed(2)} ×`), ...more);
}

async function benchSize() {
  const cold = [];
  const unchanged = [];
  printHead('Files', 'Wall (ms)', 'CPU (ms)', 'Peak (MB)');
  for (const files of SIZES) {
    const root = await makeRepository(files);
    cold.push(figuresOf([gather(root)]));
    printFigures(`${files}, cold`, cold.at(-1));
    unchanged.push(figuresOf([root, root, root].map(gather)));
    printFigures(`${files}, unchanged`, unchanged.at(-1));
    fs.rmSync(root, { recursive: true });
  }
  printRatios('Ratio, cold', cold);
  printRatios('Ratio, unchanged', unchanged);
}

function storedIn(root) {
  const files = fs
    .readdirSync(join(root, '.codegenie'), { recursive: true })
    .map((name) => fs.statSync(join(root, '.codegenie', name)))
    .filter((stats) => stats.isFile());
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  return `${files.length} files, ${(bytes / 1024).toFixed(0)} KB`;
}

async function benchHistory() {
  const roots = [];
  const stored = [];
  for (const runs of EARLIER_RUNS) {
    const root = await makeRepository(200);
    for (let run = 1; run <= runs; run += 1) {
      if (run % RUNS_PER_EDIT === 1)
        fs.appendFileSync(join(root, A_SOURCE_FILE), `export const edit${run} = 1;\n`);
      if (run === runs) await sleep(SETTLE_MS);
      gather(root);
    }
    roots.push(root);
    stored.push(storedIn(root));
  }
  const rounds = Array.from({ length: 15 }, () => roots.map(gather));
  const figures = roots.map((_, nth) => figuresOf(rounds.map((round) => round[nth])));
  printHead('Earlier runs', 'Wall (ms)', 'CPU (ms)', 'Peak (MB)', '`.codegenie/`');
  EARLIER_RUNS.forEach((runs, nth) => printFigures(runs, figures[nth], stored[nth]));
  printRatios('Ratio', figures, '');
}

const BENCHES = { size: benchSize, history: benchHistory };

try {
  fs.writeFileSync(
    meter,
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(usageFile)}, JSON.stringify(process.resourceUsage())));`,
  );
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHES);
  if (names.every((name) => Object.hasOwn(BENCHES, name))) {
    for (const name of names) await BENCHES[name]();
  } else {
    console.error('usage: npm run bench:scale [-- size|history]');
    process.exitCode = 1;
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
