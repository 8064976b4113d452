import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const { resolve } = createRequire(import.meta.url);
const library = resolve('clipanion').replace(/advanced\/index\.js$/, '');

function without(text, path) {
  const source = readFileSync(path, 'utf8');
  if (!source.includes(text)) throw new Error(`${path} no longer has "${text}"`);
  return { contents: source.replace(text, '') };
}

/**
 * Bundles clipanion's ESM build, which can be shaken, and keeps it from opening stdin as it loads.
 * That takes milliseconds, and a launcher has to leave stdin to its child.
 */
export const leanClipanion = {
  name: 'lean-clipanion',
  setup(build) {
    build.onResolve({ filter: /^clipanion$/ }, () => ({ path: `${library}advanced/index.mjs` }));
    build.onResolve({ filter: /^\.\.\/platform$/ }, ({ importer }) =>
      importer.startsWith(library) ? { path: `${library}platform/node.mjs` } : undefined,
    );
    build.onLoad({ filter: /clipanion\/lib\/advanced\/Cli\.mjs$/ }, ({ path }) =>
      without('stdin: process.stdin,', path),
    );
  },
};
