import { defineProbe } from '@codegenie/probe-contract';
import {
  JSON_MANIFESTS,
  KUSTOMIZATIONS,
  TEMPLATES,
  TERRAFORM_FILES,
  TERRAFORM_JSON_FILES,
  YAML_FILES,
} from './inputs';

export const deployment = defineProbe({
  name: 'deployment',
  layer: 'E',
  declaredInputs: [
    ...YAML_FILES,
    ...JSON_MANIFESTS,
    ...KUSTOMIZATIONS,
    ...TERRAFORM_FILES,
    ...TERRAFORM_JSON_FILES,
    `names:${TEMPLATES}`,
  ],
  timeoutSeconds: 120,
  load: () => import('./run'),
});
