import { defineProbe } from '@codegenie/probe-contract';
import { COMPOSE_FILES, DOCKERFILES } from './inputs';

export const containers = defineProbe({
  name: 'containers',
  layer: 'C',
  declaredInputs: [...DOCKERFILES, ...COMPOSE_FILES],
  load: () => import('./run'),
});
