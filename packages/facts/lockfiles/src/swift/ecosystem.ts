import type { Ecosystem } from '../ecosystem';
import { lowerCase } from '../names';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';

export const swift: Ecosystem<'swift'> = {
  id: 'swift',
  aliases: ['swiftpm'],
  runtimes: ['swift'],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS },
  versions: 'swift',
  osv: 'SwiftURL',
  canonicalName: lowerCase,
  splitName(name) {
    const slash = name.lastIndexOf('/');
    return slash > 0 ? { group: name.slice(0, slash), name: name.slice(slash + 1) } : undefined;
  },
  isGroupOptional: true,
  unreadImports: 'Swift',
  frameworks: FRAMEWORKS,
  tests: { extensions: ['swift'], usual: [], load: () => import('./find-tests') },
  load: () => import('./read'),
};
