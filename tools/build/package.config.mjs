import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { codeDigest } from './code-digest.mjs';
import { buildPrograms } from './programs.mjs';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.values(manifest.exports).flatMap(
  (target) => target['@codegenie/source'] ?? [],
);

/**
 * Builds the package in the current folder: one entry for each of its `exports`. Its types come
 * afterwards, from declarations.mjs.
 */
export default defineConfig({
  entry: entries,
  format: ['esm', 'cjs'],
  target: 'node20',
  removeNodeProtocol: false,
  clean: true,
  silent: true,
  // The digest reads the sources behind `gather`, which are inputs of no other package's build.
  define:
    manifest.name === '@codegenie/gather'
      ? { CODE_DIGEST: JSON.stringify(codeDigest('../../..')) }
      : {},
  onSuccess: async () => void (await buildPrograms(['.'])),
  // A few heavy dependencies are loaded with `require` on first use, and programs are found from
  // `__dirname` and `__filename`. ESM has none of these.
  banner: ({ format }) =>
    format === 'esm'
      ? {
          js: "import { createRequire as __createRequire } from 'node:module';\nconst require = __createRequire(import.meta.url);\nconst __dirname = import.meta.dirname;\nconst __filename = import.meta.filename;",
        }
      : {},
});
