import { defineProbe } from '@codegenie/probe-contract';
import { YAML_FILES } from '../deployment/inputs';
import { COMPOSE_FILES, DOCKERFILES } from './inputs';

export const containers = defineProbe({
  name: 'containers',
  layer: 'C',
  declaredInputs: [...DOCKERFILES, ...YAML_FILES, ...COMPOSE_FILES],
  load: () => import('./run'),
});
