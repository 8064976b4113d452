import * as conda from '../conda/files';
import type { Ecosystem } from '../ecosystem';
import { LOCKS, MANIFESTS, MARKERS, PYLOCK } from './files';
import { FRAMEWORKS } from './frameworks';
import { canonicalName, imports } from './names';

const CONDA_FILES = [...conda.MANIFESTS['conda-environment'], ...conda.LOCKS['conda-lock']];

export const python: Ecosystem<'pypi'> = {
  id: 'pypi',
  aliases: ['pip'],
  runtimes: ['python'],
  files: {
    manifests: { ...MANIFESTS, ...conda.MANIFESTS },
    locks: { ...LOCKS, ...conda.LOCKS, pylock: PYLOCK },
    markers: MARKERS,
  },
  versions: 'pypi',
  osv: 'PyPI',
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
  addOns: [
    { tool: 'conda', files: CONDA_FILES, load: () => import('../conda/pip') },
    { tool: 'pip', files: PYLOCK, load: () => import('./pylock') },
  ],
};
