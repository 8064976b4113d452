import type { Ecosystem } from '../ecosystem';
import { lowerCase } from '../names';
import { NO_TESTS } from '../testing/none';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';

export const conda: Ecosystem<'conda'> = {
  id: 'conda',
  aliases: ['mamba'],
  runtimes: [],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS },
  versions: 'conda',
  canonicalName: lowerCase,
  unreadImports: 'the code that uses Conda packages',
  frameworks: FRAMEWORKS,
  tests: NO_TESTS,
  load: () => import('./read'),
};
