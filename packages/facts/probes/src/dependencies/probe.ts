import { LOCK_FILES, MANIFEST_FILES, MARKER_FILES } from '@codegenie/lockfiles/files';
import { defineProbe } from '@codegenie/probe-contract';

export const dependencies = defineProbe({
  name: 'dependencies',
  declaredInputs: [
    ...MANIFEST_FILES,
    ...LOCK_FILES,
    ...MARKER_FILES.map((glob) => `names:${glob}`),
  ],
  timeoutSeconds: 120,
  load: () => import('./run'),
});
