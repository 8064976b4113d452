import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { defineConfig } from 'tsup';
import { chunksToCommonJs } from './chunks.mjs';
import { codeDigest } from './code-digest.mjs';
import { offlineTreeSitter } from './grammars.mjs';
import { leanClipanion } from './lean-clipanion.mjs';
import { packageFoldersIn } from './package-folders.mjs';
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

/** `dist/main.js` is the loader. It names the first chunk, whose name changes with any other build. */
function writeEntry(chunks) {
  const [first] = chunks;
  const loader = readFileSync(resolve('./chunk-loader.js'), 'utf8');
  writeFileSync('dist/main.js', `${loader}start('./${first}');\n`);
  execFileSync(process.execPath, [resolve('./bytecode.mjs'), ...chunks], { cwd: 'dist' });
}

/** Builds the app in the current folder from the packages' sources: a small entry with lazy chunks. */
export default defineConfig({
  entry: ['src/main.ts'],
  format: 'esm',
  outExtension: () => ({ js: '.js' }),
  target: 'node20',
  splitting: true,
  esbuildPlugins: [leanClipanion, offlineTreeSitter],
  metafile: true,
  removeNodeProtocol: false,
  clean: true,
  silent: true,
  define: {
    CODE_DIGEST: JSON.stringify(codeDigest('../..')),
    // Not one object, which esbuild would make a module of, and then wrap all others to load lazily.
    BUILD_VERSION: JSON.stringify(manifest.version),
    BUILD_COMMIT: JSON.stringify(commit()),
  },
  esbuildOptions(options) {
    options.conditions = ['@codegenie/source'];
    options.entryNames = '[name]-[hash]';
    options.alias = {
      // Their `module` and `main` builds, respectively, do not survive bundling.
      'blake3-wasm': resolve('blake3-wasm/dist/index.js'),
      'jsonc-parser': resolve('jsonc-parser/lib/esm/main.js'),
      // Its ESM build finds itself through `import.meta`, which a CommonJS chunk lacks.
      'web-tree-sitter': resolve('web-tree-sitter'),
    };
  },
  async onSuccess() {
    writeEntry(await chunksToCommonJs());
    const packages = packageFoldersIn('../..').map((folder) => `../../${folder}`);
    writeFileSync('dist/metafile-programs.json', JSON.stringify(await buildPrograms(packages)));
    copyFileSync(
      resolve('blake3-wasm/dist/wasm/nodejs/blake3_js_bg.wasm'),
      'dist/blake3_js_bg.wasm',
    );
  },
});
