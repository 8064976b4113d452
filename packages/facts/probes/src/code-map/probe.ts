import { defineProbe } from '@codegenie/probe-contract';
import { NOT_SELDOM_READ } from '../seldom-read';
import { SOURCES } from './inputs';

export const codeMap = defineProbe({
  name: 'code_map',
  layer: 'B',
  // All names, because a stylesheet or an image can be imported too.
  declaredInputs: [
    ...Object.values(SOURCES).flatMap(({ sources }) => sources),
    NOT_SELDOM_READ,
    ...Object.values(SOURCES).flatMap(({ settings }) => settings),
    '**/.gitattributes',
    'names:**',
  ],
  timeoutSeconds: 600,
  resourceBudget: { rssMb: 600 },
  load: () => import('./run'),
});
