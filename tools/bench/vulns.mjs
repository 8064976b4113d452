// Times a warm `vulns` beside osv-scanner, which gets only the advisories that name a package of the
// repository, and again with 300,000 more in our store.
// Usage: npm run bench:vulns -- <folder of <Ecosystem>/all.zip> <repository>…   (with `osv-scanner` on PATH)
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import yauzl from 'yauzl';
import { peakMemoryMb } from './peak-memory.mjs';
import { writeSyntheticFeed, writeZip } from './synthetic-advisories.mjs';

const ROUNDS = Number(process.env.BENCH_ROUNDS) || 9;
const GENERATED = 300_000;
const CLI = join(import.meta.dirname, '../../apps/cli/bin/codegenie.js');

const scratch = mkdtempSync(join(tmpdir(), 'codegenie-bench-'));
const env = {
  PATH: process.env.PATH,
  HOME: scratch,
  OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY: scratch,
};
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function run([program, ...args]) {
  const started = performance.now();
  const { stdout, stderr, error } = spawnSync(program, args, { env, maxBuffer: 2 ** 28 });
  const time = performance.now() - started;
  if (error || stdout.length === 0) throw error ?? new Error(String(stderr));
  return { time, result: JSON.parse(stdout) };
}

const codegenie = (...args) => [process.execPath, CLI, ...args, '--json'];

async function writeRelevant(feeds, names) {
  for (const feed of readdirSync(feeds).filter((name) =>
    existsSync(join(feeds, name, 'all.zip')),
  )) {
    const zip = await yauzl.openPromise(join(feeds, feed, 'all.zip'));
    const relevant = [];
    for await (const entry of zip.eachEntry()) {
      const record = await json(await zip.openReadStreamPromise(entry));
      if (record.affected.some((one) => names.has(one.package?.name))) relevant.push(record);
    }
    await writeZip(join(scratch, 'osv-scanner', feed, 'all.zip'), relevant);
  }
}

async function importGenerated(small, large) {
  const feed = join(scratch, 'generated');
  await writeSyntheticFeed(feed, GENERATED);
  cpSync(small, large, { recursive: true });
  const started = performance.now();
  const memory = await peakMemoryMb(
    [CLI, 'advisories', 'import', feed, '--advisories', large],
    env,
  );
  const seconds = (performance.now() - started) / 1000;
  const { advisories } = run(codegenie('advisories', 'status', '--advisories', large)).result;
  const size = statSync(join(large, 'advisories.db')).size / 2 ** 20;
  console.log(
    `Importing ${GENERATED} more: ${seconds.toFixed(0)} s and ${memory.toFixed(0)} MB, for a store of ${advisories} in ${size.toFixed(0)} MB`,
  );
}

async function bench(root, feeds, small, large) {
  const here = ['-C', root, '--out', mkdtempSync(join(scratch, 'out-'))];
  const { result } = run(codegenie('sbom', '--all', ...here));
  const names = result.components.map(({ group, name }) => (group ? `${group}/${name}` : name));
  await writeRelevant(feeds, new Set(names));
  const offline = ['--offline', '--no-call-analysis=all', '--format', 'json'];
  const contenders = {
    'osv-scanner': ['osv-scanner', 'scan', 'source', ...offline, '-r', root],
    vulns: codegenie('vulns', '--all', '--advisories', small, ...here),
    'vulns, large store': codegenie('vulns', '--all', '--advisories', large, ...here),
  };
  const commands = Object.values(contenders);
  const first = commands.map(run);
  const rounds = Array.from({ length: ROUNDS }, () => commands.map((one) => run(one).time));
  const times = commands.map((_, at) => median(rounds.map((round) => round[at])));
  console.log(
    `\n| ${basename(root)} | ms | ÷ the row above | First run, ms |\n| --- | --- | --- | --- |`,
  );
  for (const [at, name] of Object.keys(contenders).entries()) {
    const ratio = at === 0 ? '' : (times[at] / times[at - 1]).toFixed(2);
    console.log(`| ${name} | ${times[at].toFixed(0)} | ${ratio} | ${first[at].time.toFixed(0)} |`);
  }
}

try {
  const paths = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  const [feeds, ...repositories] = paths;
  if (repositories.length === 0)
    throw new Error('usage: npm run bench:vulns -- <feeds> <repository>…');
  const small = join(scratch, 'small');
  const large = join(scratch, 'large');
  run(codegenie('advisories', 'import', feeds, '--advisories', small));
  await importGenerated(small, large);
  for (const root of repositories) await bench(root, feeds, small, large);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
