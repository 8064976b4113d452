import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';

export const LCOV_FILES = ['**/{lcov.info,*.lcov}'];

export const COBERTURA_FILES = ['**/{coverage,cobertura,cobertura-coverage,*.cobertura}.xml'];

/** A setting can name any file as a test. Those, and the settings themselves, are followed. */
export const USUAL_TESTS = ECOSYSTEMS.flatMap(({ tests }) => tests.usual);
