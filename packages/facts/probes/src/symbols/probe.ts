import { SYMBOL_LANGUAGES } from '@codegenie/code/symbols';
import { defineProbe } from '@codegenie/probe-contract';
import { NOT_SELDOM_READ } from '../seldom-read';

export const symbols = defineProbe({
  name: 'symbols',
  layer: 'B',
  // All names, because any file can be imported.
  declaredInputs: [
    ...SYMBOL_LANGUAGES.flatMap(({ sources }) => sources),
    NOT_SELDOM_READ,
    ...SYMBOL_LANGUAGES.flatMap(({ settings }) => settings),
    'names:**',
    'listing:report',
  ],
  timeoutSeconds: 1800,
  resourceBudget: { rssMb: 1000 },
  load: () => import('./run'),
});
