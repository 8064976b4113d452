import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { defineConfig } from 'tsup';
import { codeDigest } from '../../tools/build/code-digest.mjs';

const { resolve } = createRequire(import.meta.url);

function commit() {
  try {
    return execFileSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8', stdio: 'pipe' }).trim();
  } catch {
    return null;
  }
}

/** A small CJS entry with lazy chunks, bundled from the packages' sources. */
export default defineConfig({
  entry: ['src/main.ts'],
  format: 'cjs',
  target: 'node20',
  splitting: true,
  minify: true,
  metafile: true,
  removeNodeProtocol: false,
  clean: true,
  silent: true,
  define: {
    CODE_DIGEST: JSON.stringify(codeDigest('../..')),
    BUILD: JSON.stringify({
      version: JSON.parse(readFileSync('package.json', 'utf8')).version,
      commit: commit(),
    }),
  },
  esbuildOptions(options) {
    options.conditions = ['@codegenie/source'];
    options.alias = {
      // Their `module` and `main` builds, respectively, do not survive bundling.
      'blake3-wasm': resolve('blake3-wasm/dist/index.js'),
      'jsonc-parser': resolve('jsonc-parser/lib/esm/main.js'),
    };
  },
  async onSuccess() {
    copyFileSync(
      resolve('blake3-wasm/dist/wasm/nodejs/blake3_js_bg.wasm'),
      'dist/blake3_js_bg.wasm',
    );
  },
});
