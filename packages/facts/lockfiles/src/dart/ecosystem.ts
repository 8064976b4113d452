import type { Ecosystem } from '../ecosystem';
import { lowerCase } from '../names';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';

export const dart: Ecosystem<'pub'> = {
  id: 'pub',
  aliases: ['dart', 'flutter'],
  runtimes: ['dart', 'flutter'],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS },
  versions: 'pub',
  osv: 'Pub',
  canonicalName: lowerCase,
  hasCanonicalPurls: true,
  unreadImports: 'Dart',
  frameworks: FRAMEWORKS,
  tests: { extensions: ['dart'], usual: [], load: () => import('./find-tests') },
  load: () => import('./read'),
};
