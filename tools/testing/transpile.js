// ts-jest, behind a cache of its own. Jest would have a file transpiled twice: with coverage for its
// package, and without for the others. A hit also spares loading the compiler, and a smaller
// process forks git more cheaply.
const { createHash } = require('node:crypto');
const { mkdirSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const ROOT = join(__dirname, '../..');
const CACHE = join(ROOT, 'node_modules/.cache/ts-jest');
const TSCONFIG = {
  target: 'es2023',
  module: 'commonjs',
  esModuleInterop: true,
  isolatedModules: true,
  allowJs: true,
};
/** The same for every package, so that the output depends on nothing but the key. */
const OPTIONS = {
  config: { cwd: ROOT, rootDir: ROOT, globals: {}, testMatch: [], testRegex: [] },
  cacheFS: new Map(),
  supportsStaticESM: false,
};

const digestOf = (...parts) => createHash('sha256').update(parts.join('\0')).digest('hex');

const TOOLS = digestOf(
  readFileSync(__filename, 'utf8'),
  ...['jest', 'ts-jest', 'typescript'].map((name) => require(`${name}/package.json`).version),
);

let tsJest;

function remember(file, code) {
  try {
    mkdirSync(CACHE, { recursive: true });
    // Several runs may share the cache, and none may read half a file.
    writeFileSync(`${file}.${process.pid}`, code);
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // It only saves time.
  }
}

function transpile(source, path) {
  const file = join(CACHE, digestOf(TOOLS, path, source));
  try {
    return { code: readFileSync(file, 'utf8') };
  } catch {
    tsJest ??= require('ts-jest').default.createTransformer({ tsconfig: TSCONFIG });
    const { code } = tsJest.process(source, path, OPTIONS);
    remember(file, code);
    return { code };
  }
}

module.exports = {
  process: transpile,
  getCacheKey: (source, path, { instrument }) => digestOf(TOOLS, path, source, instrument),
};
