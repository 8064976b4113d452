// Installs and builds whatever is not current, and does nothing (quickly) when all is.
// It runs before anything is installed, so it uses only Node's own modules.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const NOT_SOURCE = /^(?:node_modules|dist|test|coverage|\..*|.*\.md|.*\.gen\.ts)$/;

function sourcesIn(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !NOT_SOURCE.test(name))
    .flatMap((entry) =>
      entry.isDirectory() ? sourcesIn(join(folder, entry.name)) : [join(folder, entry.name)],
    );
}

function digestOf(files, extra) {
  const hash = createHash('sha256').update(extra);
  for (const file of files.sort())
    hash.update(`\0${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest('hex');
}

function run(command, args) {
  // Its output goes to stderr, so that `npm start -s -- gather --json` prints JSON alone.
  const { status } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2] });
  if (status === 0) return;
  process.stderr.write(`set-up failed: ${[command, ...args].join(' ')}\n`);
  process.exit(status ?? 1);
}

/** An entry names its chunks by their content, so this changes with any other build of the app. */
function builtApps() {
  const apps = isForStart ? ['cli'] : readdirSync(join(root, 'apps'));
  const entries = apps.map((app) => `apps/${app}/dist/main.js`);
  return digestOf(
    entries.filter((entry) => existsSync(join(root, entry))),
    '',
  );
}

function step({ title, stamp, digest, products = () => '', command }) {
  const path = join(root, stamp);
  if (existsSync(path) && readFileSync(path, 'utf8') === digest + products()) return;
  process.stderr.write(`${title}…\n`);
  run(...command);
  writeFileSync(path, digest + products());
}

// `npm start` needs only `codegenie`, and should not wait for the other apps.
const isForStart = process.argv[1]?.endsWith('start.mjs');

const commit =
  spawnSync('git', ['rev-parse', 'HEAD'], { cwd: root, encoding: 'utf8' }).stdout ?? '';

step({
  title: 'Installing dependencies',
  stamp: 'node_modules/.installed',
  digest: digestOf(['package-lock.json'], `${process.platform} ${process.arch}`),
  command: [
    'npm',
    ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'],
  ],
});

step({
  title: 'Building codegenie',
  // Not in dist, which Nx replaces whenever it restores a build from its cache.
  stamp: `node_modules/.built${isForStart ? '-cli' : ''}`,
  products: builtApps,
  digest: digestOf(
    [
      'package-lock.json',
      'tsconfig.base.json',
      ...['packages', 'apps', 'tools/build'].flatMap(sourcesIn),
    ],
    commit,
  ),
  command: [
    'npm',
    [
      'exec',
      '--',
      'nx',
      'run-many',
      '--targets=build',
      `--projects=${isForStart ? '@codegenie/cli' : 'tag:type:app'}`,
      '--output-style=static',
    ],
  ],
});
