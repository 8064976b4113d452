import { transform } from 'esbuild';

const EXPORT_LIST = /^export \{\n([^}]*)\};\n?$/m;

/** esbuild's own exports pass through two getters and are copied at every load. These are one getter. */
function withPlainExports(code) {
  return code.replace(EXPORT_LIST, (_, list) => {
    const getters = list.split(',').map((entry) => {
      const [local, exported = local] = entry.trim().split(' as ');
      return `get ${exported}() { return ${local}; }`;
    });
    // Not `module`, which the chunk may use as a name of its own. The loader passes this too.
    return `__chunk.exports = { __esModule: true, ${getters.join()} };`;
  });
}

/**
 * CJS starts faster, but esbuild splits only ESM, and tsup's own conversion rewrites modern syntax
 * into slow and sometimes broken code. So the ESM chunks are converted by esbuild.
 */
export const chunksToCommonJs = {
  name: 'chunks-to-commonjs',
  async renderChunk(code, { path }) {
    if (!path.endsWith('.js')) return undefined;
    const options = {
      format: 'cjs',
      target: 'node20',
      minify: !process.env.READABLE_BUILD,
      lineLimit: 200,
      supported: { 'dynamic-import': false },
    };
    return { code: `'use strict';${(await transform(withPlainExports(code), options)).code}` };
  },
};
