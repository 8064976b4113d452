import type { Ecosystem } from '../ecosystem';
import { lowerCase } from '../names';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';

export const cpp: Ecosystem<'generic'> = {
  id: 'generic',
  aliases: ['cmake', 'meson'],
  runtimes: [],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS },
  versions: 'generic',
  canonicalName: lowerCase,
  unreadImports: 'C and C++',
  frameworks: FRAMEWORKS,
  tests: { extensions: ['c', 'cc', 'cpp', 'cxx'], usual: [], load: () => import('./find-tests') },
  load: () => import('./read'),
};
