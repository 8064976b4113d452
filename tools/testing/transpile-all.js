// Transpiles every file and instruments the sources, so that TypeScript and Babel are loaded and
// warmed up once for each core and not for each package. Jest itself does the work, into the cache
// that the packages share through their `id`. Usage: node transpile-all.js <shard> <shards>
const { readdirSync, readFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join, relative } = require('node:path');

// The very copies that jest runs, since their version is part of the cache's path.
const fromJest = createRequire(createRequire(require.resolve('jest')).resolve('@jest/core'));
const { createScriptTransformer } = fromJest('@jest/transform');
const { readConfig } = fromJest('jest-config');

const ROOT = join(__dirname, '../..');
const SKIPPED = /^(?:node_modules|dist|fixtures|\..*|.*\.d\.ts)$/;
/** Only a guess at what jest will ask for. It transforms whatever it does not find. */
const COVERED = /^(?:apps|packages\/[^/]+)\/[^/]+\/src\/(?!programs\/|.*\.gen\.ts$)/;
/** What jest's runtime says of itself when it loads CommonJS. It is part of each cache key. */
const CALLER = {
  supportsDynamicImport: false,
  supportsExportNamespaceFrom: false,
  supportsStaticESM: false,
  supportsTopLevelAwait: false,
};

function sourcesBelow(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !SKIPPED.test(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return sourcesBelow(path);
      return path.endsWith('.ts') ? [path] : [];
    });
}

async function transformAll(paths) {
  const { projectConfig } = await readConfig({}, join(ROOT, 'tools/checks'));
  // Jest instruments nothing outside of `rootDir`.
  const transformer = await createScriptTransformer({ ...projectConfig, rootDir: ROOT });
  for (const path of paths) {
    const instrument = COVERED.test(relative(ROOT, path));
    try {
      transformer.transformSource(path, readFileSync(path, 'utf8'), { ...CALLER, instrument });
    } catch {
      // The test that imports it will report the error.
    }
  }
}

const [shard = 0, shards = 1] = process.argv.slice(2).map(Number);
const sources = ['apps', 'packages'].flatMap((name) => sourcesBelow(join(ROOT, name)));
void transformAll(sources.filter((_, index) => index % shards === shard));
