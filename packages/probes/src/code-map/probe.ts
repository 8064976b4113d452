import { defineProbe } from '@codegenie/probe-contract';
import { SOURCES } from './inputs';

export const codeMap = defineProbe({
  name: 'code_map',
  layer: 'B',
  // All names, because a stylesheet or an image can be imported too.
  declaredInputs: [
    ...Object.values(SOURCES).flatMap(({ sources, settings }) => [...sources, ...settings]),
    '**/.gitattributes',
    'names:**',
  ],
  timeoutSeconds: 600,
  resourceBudget: { rssMb: 600 },
  load: () => import('./run'),
});
