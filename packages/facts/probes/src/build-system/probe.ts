import { LOCK_FILES, MANIFEST_FILES, MARKER_FILES } from '@codegenie/lockfiles/files';
import { defineProbe } from '@codegenie/probe-contract';
import { JUSTFILES, MAKEFILES, TOOL_FILES, VERSION_FILES } from './inputs';

export const buildSystem = defineProbe({
  name: 'build_system',
  uses: ['ci', 'containers'],
  declaredInputs: [
    ...MANIFEST_FILES,
    ...MAKEFILES,
    ...JUSTFILES,
    ...Object.values(VERSION_FILES).flat(),
    ...Object.values(TOOL_FILES).flat(),
    ...[...LOCK_FILES, ...MARKER_FILES].map((glob) => `names:${glob}`),
  ],
  timeoutSeconds: 120,
  load: () => import('./run'),
});
