// Prints each promise of a release that this checkout breaks, and fails if there is one. The
// packages and apps have to be built.
// Usage: node tools/release/compatibility/check.mjs <folder in fixtures/released> [part]...
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { readJson } from '../../fence/workspaces.mjs';
import { breaksBetween } from './lines.mjs';
import { PARTS } from './observe.mjs';

const checkout = join(import.meta.dirname, '../../..');
const require = createRequire(join(checkout, 'package.json'));
const folder = resolve(process.argv[2]);
const packages = readJson(folder, 'packages.json');
const entries = Object.assign({}, ...Object.values(packages).map((one) => one.entries));

function missingFrom(module, namesOf, expected) {
  try {
    const names = namesOf(require(module));
    return expected
      .filter((name) => !names.includes(name))
      .map((name) => `${module} has no ${name}`);
  } catch (error) {
    return [`${module} does not load: ${error.code ?? error.message}`];
  }
}

function exportBreaks() {
  return [
    ...Object.entries(packages).flatMap(([name, { commands }]) =>
      missingFrom(`${name}/package.json`, ({ bin = {} }) => Object.keys(bin), commands),
    ),
    ...Object.entries(entries).flatMap(([entry, { values }]) =>
      missingFrom(entry, Object.keys, values),
    ),
  ];
}

async function breaksIn(part) {
  if (part === 'exports') return exportBreaks();
  if (part === 'types') return (await import('./types.mjs')).typeBreaks(checkout, folder, entries);
  const released = readFileSync(join(folder, `${part}.txt`), 'utf8')
    .trimEnd()
    .split('\n');
  return breaksBetween(released, await PARTS[part]({ checkout, ...readJson(folder, 'home.json') }));
}

const asked = process.argv.slice(3);
for (const part of asked.length > 0 ? asked : ['exports', 'types', ...Object.keys(PARTS)]) {
  for (const line of await breaksIn(part)) {
    console.log(line);
    process.exitCode = 1;
  }
}
