import { LANGUAGES } from '@codegenie/code/languages';
import { defineProbe } from '@codegenie/probe-contract';
import { NOT_SELDOM_READ } from '../seldom-read';

export const codeMap = defineProbe({
  name: 'code_map',
  layer: 'B',
  // All names, because a stylesheet or an image can be imported too.
  declaredInputs: [
    ...LANGUAGES.flatMap(({ sources }) => sources),
    NOT_SELDOM_READ,
    ...LANGUAGES.flatMap(({ settings }) => settings),
    '**/.gitattributes',
    'names:**',
  ],
  timeoutSeconds: 600,
  resourceBudget: { rssMb: 600 },
  load: () => import('./run'),
});
