// Writes down what a release promises, in fixtures/released/<version>, for check.mjs.
// Usage: node tools/release/compatibility/freeze.mjs <checkout of the release, set up> <version>
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { PARTS } from './observe.mjs';
import { packagesOf } from './packages.mjs';
import { SAMPLE, WRITERS, WRITTEN } from './samples.mjs';
import { HOME, inSandbox } from './sandbox.mjs';

/** Git's own files, and caches, which a later version may rebuild. */
const NOT_STORED = /^(?:code|remotes)\/|\/(?:mirrors|cache)\/|\.tool-cache/;
/** A line has to hold for another user, in another place, years later. */
const ELSEWHERE = {
  TZ: 'Asia/Tokyo',
  USER: 'another',
  NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'later.cjs'))}`,
};

async function store({ run, home, hosted }) {
  hosted.addPull({ checks: 'SUCCESS' });
  hosted.merge(hosted.addPull({ age: 90 }), { age: 80 });
  for (const command of WRITERS) {
    const { status, stderr } = await run(command);
    if (status === 1) throw new Error(`${command} failed\n${stderr}`);
  }
  const stored = readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => [join(entry.parentPath, entry.name), entry.isSymbolicLink()])
    .filter(([path]) => !NOT_STORED.test(relative(home, path)))
    .map(([path, isLink]) => {
      const text = (isLink ? readlinkSync : readFileSync)(path, 'utf8').replaceAll(home, HOME);
      return [relative(home, path), isLink ? { link: text } : text];
    });
  return Object.fromEntries(stored);
}

const [given, version] = process.argv.slice(2);
const folder = join(import.meta.dirname, '../../../fixtures/released', version ?? '');
if (version === undefined || existsSync(folder)) {
  console.error('usage: freeze.mjs <checkout> <a version that is not yet in fixtures/released>');
  process.exit(1);
}

const checkout = resolve(given);
const sample = SAMPLE;
const files = await inSandbox({ checkout, sample, files: WRITTEN }, store);
const { packages, declarations } = packagesOf(checkout);
const frozen = {
  'packages.json': JSON.stringify(packages, null, 2),
  'home.json': JSON.stringify({ sample, files }, null, 2),
  'additions.json': '[]',
  ...declarations,
};
for (const [part, observe] of Object.entries(PARTS)) {
  const here = new Set(await observe({ checkout, sample, files }));
  const elsewhere = new Set(await observe({ checkout, sample, files, env: ELSEWHERE }));
  frozen[`${part}.txt`] = [...here].filter((line) => elsewhere.has(line)).join('\n');
}
for (const [name, text] of Object.entries(frozen)) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), `${text.trimEnd()}\n`);
}
