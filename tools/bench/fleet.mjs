// Times an unchanged fleet against a shell loop, and `find` and `vulns` over a large inventory.
// Usage: npm run bench:fleet -- [small repositories] [large repositories] [packages in each]
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const ROUNDS = 3;
/** Until then, freshly written files are too young for the stat memo. */
const SETTLE_MS = 2500;
const CLI = join(import.meta.dirname, '../../apps/cli/bin/codegenie.js');
const FLEET = join(import.meta.dirname, '../../apps/fleet/bin/codegenie-fleet.js');

const [small = 150, large = 1000, packages = 1000] = process.argv.slice(2).map(Number);
if (![small, large, packages].every((size) => Number.isInteger(size) && size > 0)) {
  console.error(
    'usage: npm run bench:fleet -- [small repositories] [large repositories] [packages in each]',
  );
  process.exit(1);
}

const scratch = mkdtempSync(join(tmpdir(), 'codegenie-bench-'));
// Nothing else is passed on: `NODE_EXTRA_CA_CERTS` alone can double the time that Node takes to start.
const env = {
  PATH: process.env.PATH,
  HOME: scratch,
  LC_ALL: 'C',
  NODE: process.execPath,
  CLI,
  FLEET,
};
const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args], {
    cwd,
    env,
    stdio: 'ignore',
  });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A locked npm project. Neighbours share most of their packages, at differing versions. */
function writeProject(folder, seed, count) {
  const locked = Array.from({ length: count }, (_, index) =>
    index === 0
      ? ['lodash', `4.17.${15 + (seed % 7)}`]
      : [`library-${index + (seed % 50) * 20}`, `${1 + (seed % 3)}.${index % 10}.${seed % 4}`],
  );
  const dependencies = Object.fromEntries(
    locked.slice(0, 30).map(([name, version]) => [name, `^${version}`]),
  );
  const root = { name: `service-${seed}`, engines: { node: '>=18' }, dependencies };
  const entries = locked.map(([name, version]) => [`node_modules/${name}`, { version }]);
  const files = {
    'package.json': JSON.stringify(root, null, 2),
    'package-lock.json': JSON.stringify(
      { lockfileVersion: 3, packages: { '': root, ...Object.fromEntries(entries) } },
      null,
      2,
    ),
    Dockerfile: `FROM node:${16 + 2 * (seed % 4)}-alpine\n`,
    'index.js': "module.exports = require('lodash');\n",
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}

/** Writes `<name>.txt`, the list of the projects that it makes. */
function makeFleet(name, size, count, finish = () => {}) {
  const folders = Array.from({ length: size }, (_, seed) => join(scratch, name, `service-${seed}`));
  folders.forEach((folder, seed) => (writeProject(folder, seed, count), finish(folder)));
  writeFileSync(join(scratch, `${name}.txt`), `${folders.join('\n')}\n`);
}

function commitWithRemote(folder) {
  git(folder, 'init', '-q', '-b', 'main');
  git(folder, 'add', '-A');
  git(folder, 'commit', '-q', '-m', 'Start');
  git(folder, 'clone', '-q', '--bare', '.', `${folder}.git`);
  git(folder, 'remote', 'add', 'origin', `${folder}.git`);
}

/** The shell's `times` gives the CPU time of all the processes that were waited for. */
function timed(script) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', `{ ${script}; } >output; times`], {
    cwd: scratch,
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const wall = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${script} failed:\n${stderr}`);
  const parts = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)];
  return {
    wall,
    cpu: parts.reduce((sum, [, minutes, seconds]) => sum + 60 * minutes + Number(seconds), 0),
  };
}

/** Interleaved, after one round that warms every cache. */
function mediansOf(scripts) {
  const rounds = Array.from({ length: ROUNDS + 1 }, () => Object.values(scripts).map(timed)).slice(
    1,
  );
  return Object.keys(scripts).map((name, index) => ({
    name,
    wall: median(rounds.map((round) => round[index].wall)),
    cpu: median(rounds.map((round) => round[index].cpu)),
  }));
}

function printTable(title, lastColumn, rows, lastCellOf) {
  console.log(`\n| ${title} | Wall (s) | CPU (s) | ${lastColumn} |\n| --- | --- | --- | --- |`);
  for (const row of rows)
    console.log(
      `| ${row.name} | ${row.wall.toFixed(2)} | ${row.cpu.toFixed(2)} | ${lastCellOf(row)} |`,
    );
}

async function benchGather() {
  makeFleet('small', small, 30, commitWithRemote);
  await sleep(SETTLE_MS);
  const rows = mediansOf({
    'shell loop': 'while read -r one; do "$NODE" "$CLI" gather "$one" </dev/null; done <small.txt',
    gather: '"$NODE" "$FLEET" gather --repos small.txt --store fetched',
    'gather --worktree': '"$NODE" "$FLEET" gather --repos small.txt --store on-disk --worktree',
  });
  printTable(`${small} unchanged repositories`, 'Wall against the loop', rows, ({ wall }) =>
    (wall / rows[0].wall).toFixed(2),
  );
}

function peakMbOf(script) {
  writeFileSync(
    join(scratch, 'peak.js'),
    "process.on('exit', () => require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)));",
  );
  timed(`NODE_OPTIONS='--require ./peak.js' ${script}`);
  return (Number(readFileSync(join(scratch, 'peak'), 'utf8')) / 1024).toFixed(0);
}

/** One package in 10 has an advisory and one in 30 is affected, among 20,000 advisories about others. */
function importAdvisories() {
  const advisory = (id, name, fixed) => ({
    id: `BENCH-${id}`,
    modified: new Date().toISOString(),
    summary: `A flaw in ${name}`,
    database_specific: { severity: ['LOW', 'MODERATE', 'HIGH', 'CRITICAL'][id % 4] },
    affected: [
      {
        package: { ecosystem: 'npm', name },
        ranges: [{ type: 'SEMVER', events: [{ introduced: '0' }, { fixed }] }],
      },
    ],
  });
  const records = [
    advisory(0, 'lodash', '4.17.21'),
    ...Array.from({ length: 20_000 }, (_, at) => advisory(at + 1, `library-${at * 10}`, '2.0.0')),
  ];
  writeFileSync(join(scratch, 'advisories.json'), JSON.stringify(records));
  timed('"$NODE" "$CLI" advisories import advisories.json');
}

function benchFind() {
  makeFleet('large', large, packages);
  importAdvisories();
  const fleet = (words) => `"$NODE" "$FLEET" ${words} --repos large.txt --store inventory`;
  timed(fleet('gather --worktree'));
  const questions = [
    "find --package 'lodash@<4.17.21'",
    "find --package '*dash*' --runtime 'node@<20' --image node --json",
    'find --not --package left-pad',
    'find --vuln BENCH-0',
    'vulns BENCH-0',
    'vulns',
    'inventory',
  ];
  const rows = mediansOf(Object.fromEntries(questions.map((words) => [words, fleet(words)])));
  printTable(`${large} repositories of ${packages} packages`, 'Peak (MB)', rows, ({ name }) =>
    peakMbOf(fleet(name)),
  );
  const ratio = rows.find(({ name }) => name === 'vulns').wall / rows[0].wall;
  console.log(
    `\nvulns takes ${ratio.toFixed(1)} times as long as the first find; the target is 5.`,
  );
}

try {
  await benchGather();
  benchFind();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
