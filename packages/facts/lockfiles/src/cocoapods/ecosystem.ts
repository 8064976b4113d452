import type { Ecosystem } from '../ecosystem';
import { asWritten } from '../names';
import { NO_TESTS } from '../testing/none';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';

export const cocoapods: Ecosystem<'cocoapods'> = {
  id: 'cocoapods',
  aliases: ['pod'],
  runtimes: [],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS },
  versions: 'gem',
  canonicalName: asWritten,
  unreadImports: 'Swift and Objective-C',
  frameworks: FRAMEWORKS,
  tests: NO_TESTS,
  load: () => import('./read'),
};
