import { defineProbe } from '@codegenie/probe-contract';
import { COBERTURA_FILES, LCOV_FILES, USUAL_TESTS } from './inputs';

export const testInventory = defineProbe({
  name: 'test_inventory',
  requires: ['build_system'],
  declaredInputs: ['names:**', ...USUAL_TESTS, ...LCOV_FILES, ...COBERTURA_FILES],
  timeoutSeconds: 120,
  load: () => import('./run'),
});
