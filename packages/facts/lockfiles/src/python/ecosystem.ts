import type { Ecosystem } from '../ecosystem';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';
import { canonicalName, imports } from './names';

export const python: Ecosystem<'pypi'> = {
  id: 'pypi',
  aliases: ['pip'],
  runtimes: ['python'],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS },
  versions: 'pypi',
  canonicalName,
  hasCanonicalPurls: true,
  imports,
  frameworks: FRAMEWORKS,
  tests: {
    extensions: ['py'],
    usual: ['**/{test_*,*_test}.py'],
    load: () => import('./find-tests'),
  },
  load: () => import('./read'),
};
