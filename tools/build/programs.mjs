import { build } from 'esbuild';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { copyGrammars, offlineTreeSitter } from './grammars.mjs';

/**
 * Bundles each `src/programs/<name>.ts` of these packages, whole, to `dist/<name>.mjs`. They are
 * what child processes and threads run, so they must be files of their own. Gives the metafile.
 */
export async function buildPrograms(packageFolders) {
  const entryPoints = packageFolders
    .map((folder) => join(folder, 'src/programs'))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  const { metafile } = await build({
    entryPoints,
    entryNames: '[name]',
    outdir: 'dist',
    outExtension: { '.js': '.mjs' },
    bundle: true,
    // So that a program loads only what it imports.
    splitting: true,
    chunkNames: 'program-[hash]',
    external: ['oxc-parser'],
    format: 'esm',
    platform: 'node',
    target: 'node20',
    conditions: ['@codegenie/source'],
    minify: true,
    lineLimit: 200,
    metafile: true,
    plugins: [offlineTreeSitter],
    define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
  });
  if (Object.keys(metafile.inputs).some((path) => path.includes('web-tree-sitter')))
    await copyGrammars('dist/grammars');
  return metafile;
}
