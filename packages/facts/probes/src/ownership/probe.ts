import { defineProbe } from '@codegenie/probe-contract';
import { CODEOWNERS_FILES } from './inputs';

export const ownership = defineProbe({
  name: 'ownership',
  layer: 'D',
  declaredInputs: [...CODEOWNERS_FILES, 'names:**'],
  load: () => import('./run'),
});
