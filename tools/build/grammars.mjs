import { transform } from 'esbuild';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

const TABLE = new URL('../../packages/facts/code/src/syntax/grammar-files.ts', import.meta.url);

/**
 * Copies tree-sitter and its grammars into a build, compressed, each package with its licence. Their
 * packages are several times as large, and one of them would be compiled when it is installed.
 */
export async function copyGrammars(folder) {
  const { code } = await transform(readFileSync(TABLE, 'utf8'), { loader: 'ts' });
  const { GRAMMARS } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  mkdirSync(folder, { recursive: true });
  for (const [name, file] of Object.entries(GRAMMARS)) {
    const path = createRequire(TABLE).resolve(file);
    const [home] = /^(?:@[^/]+\/)?[^/]+/.exec(file);
    const licence = join(
      path.slice(0, path.lastIndexOf(`node_modules/${home}`) + `node_modules/${home}`.length),
      'LICENSE',
    );
    writeFileSync(join(folder, `${name}.wasm.gz`), gzipSync(readFileSync(path), { level: 3 }));
    copyFileSync(licence, join(folder, `LICENSE-${home.replace(/.*\//, '')}`));
  }
}

/** web-tree-sitter can download a grammar, in a browser. In a bundle it gets nothing to do that with. */
export const offlineTreeSitter = {
  name: 'offline-tree-sitter',
  setup(build) {
    build.onLoad({ filter: /[\\/]web-tree-sitter\.c?js$/ }, ({ path }) => ({
      contents: `const fetch = undefined, XMLHttpRequest = undefined;\n${readFileSync(path, 'utf8')}`,
    }));
  },
};
