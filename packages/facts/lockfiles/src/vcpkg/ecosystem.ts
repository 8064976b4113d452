import { FRAMEWORKS } from '../cpp/frameworks';
import type { Ecosystem } from '../ecosystem';
import { lowerCase } from '../names';
import { NO_TESTS } from '../testing/none';
import { LOCKS, MANIFESTS, MARKERS } from './files';

export const vcpkg: Ecosystem<'vcpkg'> = {
  id: 'vcpkg',
  aliases: [],
  runtimes: [],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS },
  versions: 'vcpkg',
  canonicalName: lowerCase,
  unreadImports: 'C and C++',
  frameworks: FRAMEWORKS,
  tests: NO_TESTS,
  load: () => import('./read'),
};
