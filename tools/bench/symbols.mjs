// Times the symbols' cold index beside CodeGraph's, and `refs` beside an unchanged gather.
// Usage: npm run bench:symbols -- <repository>…   (with `codegraph` on PATH for the first)
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { editsIn } from './edits.mjs';
import { peakMemoryMb } from './peak-memory.mjs';
import { BARE_ENV, benchEach, CLI, median } from './repositories.mjs';

const COLD_ROUNDS = Number(process.env.BENCH_ROUNDS) || 3;
const QUESTIONS = 15;

const env = {
  ...BARE_ENV,
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_DAEMON: '1',
};
const peer = spawnSync('which', ['codegraph'], { env, encoding: 'utf8' }).stdout.trim();

const node = (args) =>
  execFileSync(process.execPath, args, { env, stdio: 'pipe', maxBuffer: 2 ** 28 });

function timed(args) {
  const started = performance.now();
  node(args);
  return performance.now() - started;
}

/** The middle function or method of files at even steps through the repository. The lines of `edited` will move. */
function placesIn(out, command, edited) {
  const { files } = JSON.parse(readFileSync(join(out, 'context/raw/code_map.json'), 'utf8'));
  const own = files.filter(
    ({ role, generated, file }) =>
      role === 'main' && !generated && !/test/i.test(file) && file !== edited,
  );
  const places = [];
  for (let step = 0; step < QUESTIONS * 4 && places.length < QUESTIONS; step += 1) {
    const { file } = own[Math.floor(((step * 0.618) % 1) * own.length)];
    const [{ definitions }] = JSON.parse(node(command('outline', file, '--json'))).files;
    const callable = definitions.filter(({ kind }) => kind === 'function' || kind === 'method');
    const middle = callable[callable.length >> 1];
    if (middle) places.push(`${file}:${middle.line}:${middle.name}`);
  }
  return places;
}

async function coldRows(root, out, index) {
  const contenders = { codegenie: { args: index, made: out, times: [] } };
  if (peer)
    contenders.CodeGraph = {
      args: [realpathSync(peer), 'init', root],
      made: join(root, '.codegraph'),
      times: [],
    };
  const clear = (made) => rmSync(made, { recursive: true, force: true });
  for (let round = 0; round < COLD_ROUNDS; round += 1) {
    for (const { args, made, times } of Object.values(contenders)) {
      times.push(timed(args));
      clear(made);
    }
  }
  const rows = [];
  for (const [name, { args, made, times }] of Object.entries(contenders)) {
    const ratio =
      peer && name === 'codegenie'
        ? `${(median(times) / median(contenders.CodeGraph.times)).toFixed(2)} × CodeGraph, `
        : '';
    rows.push([
      `cold index, ${name}`,
      median(times),
      `${ratio}${(await peakMemoryMb(args, env)).toFixed(0)} MB`,
    ]);
    clear(made);
  }
  return rows;
}

function warmRows(root, out, command) {
  const gather = [CLI, 'gather', root, '--out', out];
  node(gather);
  const { source, commentAtTop } = editsIn(root, out);
  const questions = placesIn(out, command, source).map((place) => command('refs', place));
  const unchanged = [];
  const warm = questions.map((args) => (unchanged.push(timed(gather)), timed(args)));
  const edited = questions.map((args) => (commentAtTop(), timed(args)));
  const row = (name, time) => [
    name,
    time,
    `${(time / median(unchanged)).toFixed(2)} × unchanged gather`,
  ];
  return [
    ['unchanged gather', median(unchanged), ''],
    row(`refs, median of ${warm.length}`, median(warm)),
    row('refs, slowest', Math.max(...warm)),
    row('refs after an edit, median', median(edited)),
    row('refs after an edit, slowest', Math.max(...edited)),
  ];
}

async function bench({ name: repository, root, out }) {
  const command = (...args) => [CLI, ...args, '-C', root, '--out', out];
  const rows = [
    ...(await coldRows(root, out, command('show', 'symbols'))),
    ...warmRows(root, out, command),
  ];
  console.log(`\n| ${repository} | ms | |\n| --- | --- | --- |`);
  for (const [name, time, note] of rows) console.log(`| ${name} | ${time.toFixed(0)} | ${note} |`);
}

await benchEach('bench:symbols', bench);
