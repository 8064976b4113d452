/** Tests run against the sources of sibling packages, so no build has to come first. */
module.exports = {
  testEnvironment: 'node',
  testEnvironmentOptions: { customExportConditions: ['@codegenie/source', 'node', 'node-addons'] },
  testMatch: ['<rootDir>/test/**/*.test.ts'],
  // What the bundler stamps into a build.
  globals: { CODE_DIGEST: 'sha256:test', BUILD_VERSION: '0.0.0-test', BUILD_COMMIT: null },
  // In jest's sandbox, each use of a global is a call into Node. These become local variables.
  sandboxInjectedGlobals: [
    ...['Array', 'Boolean', 'Error', 'Infinity', 'JSON', 'Map', 'Math', 'Number', 'Object'],
    ...['Promise', 'Reflect', 'RegExp', 'Set', 'String', 'Symbol', 'Uint8Array', 'WeakMap'],
  ],
  setupFiles: [require.resolve('./optimize-later.js')],
  testTimeout: 60_000,
  transform: { '\\.[jt]s$': require.resolve('./transpile.js') },
  moduleNameMapper: { '^oxc-parser$': require.resolve('./oxc-parser.js') },
  // @noble/hashes ships only ESM, which jest cannot require.
  transformIgnorePatterns: [
    '/node_modules/(?!@noble/)',
    '/dist/',
    '/tools/github-simulator/',
    '/tools/testing/[\\w-]+\\.js$',
  ],
  // Programs run only in other processes, where jest cannot measure them.
  collectCoverageFrom: ['src/**/*.ts', '!src/**/*.gen.ts', '!src/**/*.d.ts', '!src/programs/**'],
  coverageReporters: ['text-summary'],
  coverageThreshold: { global: { lines: 90, branches: 80 } },
};
