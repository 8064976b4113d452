import { transform } from 'esbuild';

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
    return { code: `'use strict';${(await transform(code, options)).code}` };
  },
};
