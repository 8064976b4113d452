export const LCOV_FILES = ['**/{lcov.info,*.lcov}'];

export const COBERTURA_FILES = ['**/{coverage,cobertura,cobertura-coverage,*.cobertura}.xml'];

/** A setting can name any file as a test. Those, and the settings themselves, are followed. */
export const USUAL_TESTS = [
  '**/*.{test,spec}.{js,jsx,ts,tsx,mjs,cjs,mts,cts}',
  '**/{test_*,*_test}.py',
  '**/*_test.{go,rb}',
  '**/*{Test,Tests}.{java,kt,cs,php}',
  '**/*.rs',
];
