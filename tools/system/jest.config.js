/** Tests that need more than Node and git, and so are not part of `npm test`. */
module.exports = {
  preset: '@codegenie/testing',
  testMatch: ['<rootDir>/*.test.ts'],
  reporters: ['default', require.resolve('./no-skips.js')],
};
