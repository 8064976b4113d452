import { defineProbe } from '@codegenie/probe-contract';
import { PIPELINE_FILES } from './inputs';

export const ci = defineProbe({
  name: 'ci',
  // GitLab can include files by a wildcard.
  declaredInputs: [...Object.values(PIPELINE_FILES).flat(), 'names:**/*.{yml,yaml}'],
  load: () => import('./run'),
});
