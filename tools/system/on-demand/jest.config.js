/** Needs Poetry, Cargo, Composer, Bundler and bubblewrap on PATH. `npm run test:package-managers` runs it. */
module.exports = {
  preset: '@codegenie/testing',
  testMatch: ['<rootDir>/*.test.ts'],
  reporters: ['default', require.resolve('../no-skips.js')],
};
