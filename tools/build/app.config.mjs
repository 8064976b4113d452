import { transform } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { defineConfig } from 'tsup';
import { codeDigest } from './code-digest.mjs';
import { buildPrograms } from './programs.mjs';

const { resolve } = createRequire(import.meta.url);
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

function commit() {
  try {
    return execFileSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8', stdio: 'pipe' }).trim();
  } catch {
    return null;
  }
}

/**
 * CJS starts faster, but esbuild splits only ESM, and tsup's own conversion rewrites modern syntax
 * into slow and sometimes broken code. So the ESM chunks are converted by esbuild.
 */
const chunksToCommonJs = {
  name: 'chunks-to-commonjs',
  async renderChunk(code, { path }) {
    if (!path.endsWith('.js')) return undefined;
    const options = {
      format: 'cjs',
      target: 'node20',
      minify: true,
      lineLimit: 200,
      supported: { 'dynamic-import': false },
    };
    return { code: `'use strict';${(await transform(code, options)).code}` };
  },
};

/** Builds the app in the current folder from the packages' sources: a small entry with lazy chunks. */
export default defineConfig({
  entry: ['src/main.ts'],
  format: 'esm',
  outExtension: () => ({ js: '.js' }),
  target: 'node20',
  splitting: true,
  plugins: [chunksToCommonJs],
  metafile: true,
  removeNodeProtocol: false,
  clean: true,
  silent: true,
  define: {
    CODE_DIGEST: JSON.stringify(codeDigest('../..')),
    BUILD: JSON.stringify({ version: manifest.version, commit: commit() }),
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
    const packages = readdirSync('../../packages').map((name) => `../../packages/${name}`);
    writeFileSync('dist/metafile-programs.json', JSON.stringify(await buildPrograms(packages)));
    copyFileSync(
      resolve('blake3-wasm/dist/wasm/nodejs/blake3_js_bg.wasm'),
      'dist/blake3_js_bg.wasm',
    );
  },
});
