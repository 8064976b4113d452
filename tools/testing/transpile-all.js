// Fills the cache of transpile.js, so that the compiler is loaded and warmed up once for each core
// and not for each package. Usage: node transpile-all.js <shard> <shards>
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const transformer = require('./transpile');

const SKIPPED = /^(?:node_modules|dist|fixtures|\..*|.*\.d\.ts)$/;

function sourcesBelow(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !SKIPPED.test(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return sourcesBelow(path);
      return path.endsWith('.ts') ? [path] : [];
    });
}

const [shard = 0, shards = 1] = process.argv.slice(2).map(Number);
const sources = ['apps', 'packages'].flatMap((name) =>
  sourcesBelow(join(__dirname, '../..', name)),
);
for (const path of sources.filter((_, index) => index % shards === shard)) {
  try {
    transformer.process(readFileSync(path, 'utf8'), path);
  } catch {
    // The test that imports it will report the error.
  }
}
