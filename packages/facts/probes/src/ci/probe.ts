import { defineProbe } from '@codegenie/probe-contract';
import { ACTION_FILES, PIPELINE_FILES } from './inputs';

export const ci = defineProbe({
  name: 'ci',
  // GitLab can include files by a wildcard.
  declaredInputs: [
    ...Object.values(PIPELINE_FILES).flat(),
    ...ACTION_FILES,
    'names:**/*.{yml,yaml}',
  ],
  load: () => import('./run'),
});
