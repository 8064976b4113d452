/** Run on demand, because llama.cpp is a large install. */
module.exports = { preset: '@codegenie/testing', testMatch: ['<rootDir>/*.test.ts'] };
