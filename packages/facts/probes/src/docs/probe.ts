import { defineProbe } from '@codegenie/probe-contract';
import { DOCUMENTS, GRAPHQL, OPENAPI, PROTOBUF } from './inputs';

export const docs = defineProbe({
  name: 'docs',
  layer: 'D',
  declaredInputs: [...OPENAPI, ...PROTOBUF, ...GRAPHQL, ...Object.values(DOCUMENTS).flat()],
  timeoutSeconds: 120,
  load: () => import('./run'),
});
