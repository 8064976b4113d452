import type { Ecosystem } from '../ecosystem';
import { lowerCase } from '../names';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';
import { imports } from './imports';

export const php: Ecosystem<'composer'> = {
  id: 'composer',
  aliases: [],
  runtimes: ['php'],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS },
  versions: 'composer',
  osv: 'Packagist',
  canonicalName: lowerCase,
  hasCanonicalPurls: true,
  imports,
  importsOnDemand: true,
  unreadImports: 'Twig templates',
  frameworks: FRAMEWORKS,
  tests: {
    extensions: ['php'],
    usual: ['**/*{Test,Tests}.php'],
    load: () => import('./find-tests'),
  },
  load: () => import('./read'),
};
