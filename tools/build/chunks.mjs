// CommonJS starts faster than ESM, but esbuild splits only ESM, and into hundreds of tiny chunks.
// Rollup joins those that always load together, and converts them: tsup's own conversion rewrites
// modern syntax into slow and sometimes broken code. See docs/decisions/start-up.md.
import { transform } from 'esbuild';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { rollup } from 'rollup';

const METAFILE = 'dist/metafile-esm.json';

async function joinChunks(entry) {
  const bundle = await rollup({
    input: { main: `./${entry}` },
    external: (name, _importer, isResolved) => !isResolved && !name.startsWith('.'),
    preserveEntrySignatures: 'allow-extension',
    treeshake: false,
    logLevel: 'silent',
  });
  const { output } = await bundle.generate({
    format: 'cjs',
    entryFileNames: '[name]-[hash].js',
    chunkFileNames: ({ name }) => `${name.replace(/-\w{8}$/, '')}-[hash].js`,
    hashCharacters: 'base36',
    dynamicImportInCjs: false,
    externalLiveBindings: false,
    hoistTransitiveImports: false,
    generatedCode: { preset: 'es2015', symbols: false },
  });
  return output;
}

/** Replaces the ESM chunks in `dist`, and their part of the metafile. Gives the names, the entry's first. */
export async function chunksToCommonJs() {
  const { inputs, outputs } = JSON.parse(readFileSync(METAFILE, 'utf8'));
  const entry = Object.keys(outputs).find((path) => outputs[path].entryPoint === 'src/main.ts');
  const chunks = await joinChunks(entry);
  for (const path of Object.keys(outputs)) rmSync(path);
  const options = {
    minify: !process.env.READABLE_BUILD,
    lineLimit: 200,
    format: 'cjs',
    target: 'node20',
  };
  const joined = {};
  for (const { fileName, code, moduleIds } of chunks) {
    writeFileSync(`dist/${fileName}`, (await transform(code, options)).code);
    const parts = moduleIds.map((id) => outputs[relative('.', id)]?.inputs);
    joined[`dist/${fileName}`] = { inputs: Object.assign({}, ...parts) };
  }
  writeFileSync(METAFILE, JSON.stringify({ inputs, outputs: joined }));
  return chunks.map(({ fileName }) => fileName);
}
