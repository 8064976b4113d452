/** Needs the real Codex CLI and a namespace with no network, which `npm run test:codex` provides. */
module.exports = {
  preset: '@codegenie/testing',
  testMatch: ['<rootDir>/*.test.ts'],
  reporters: ['default', require.resolve('../no-skips.js')],
};
