import { defineProbe } from '@codegenie/probe-contract';
import { KUSTOMIZATIONS, TEMPLATES, TERRAFORM_FILES, YAML_FILES } from './inputs';

export const deployment = defineProbe({
  name: 'deployment',
  layer: 'E',
  declaredInputs: [...YAML_FILES, ...KUSTOMIZATIONS, ...TERRAFORM_FILES, `names:${TEMPLATES}`],
  timeoutSeconds: 120,
  load: () => import('./run'),
});
