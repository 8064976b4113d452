import { UNMAPPED_LANGUAGES } from '@codegenie/code/symbols';
import { defineProbe } from '@codegenie/probe-contract';
import { NOT_SELDOM_READ } from '../seldom-read';

/** It does not wait for `symbols`, which would read all other languages too. */
export const symbolImports = defineProbe({
  name: 'symbol_imports',
  layer: 'B',
  // All names, because any file can be included.
  declaredInputs: [
    ...UNMAPPED_LANGUAGES.flatMap(({ sources }) => sources),
    NOT_SELDOM_READ,
    ...UNMAPPED_LANGUAGES.flatMap(({ settings }) => settings),
    'names:**',
  ],
  timeoutSeconds: 1800,
  resourceBudget: { rssMb: 1000 },
  load: () => import('./run'),
});
