import type { Ecosystem } from '../ecosystem';
import { asWritten } from '../names';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';
import { imports } from './imports';

export const ruby: Ecosystem<'gem'> = {
  id: 'gem',
  aliases: ['rubygems'],
  runtimes: ['ruby'],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS },
  versions: 'gem',
  osv: 'RubyGems',
  canonicalName: asWritten,
  imports,
  importsOnDemand: true,
  unreadImports: 'templates',
  frameworks: FRAMEWORKS,
  tests: {
    extensions: ['rb'],
    usual: ['**/*_test.rb'],
    load: () => import('./find-tests'),
  },
  load: () => import('./read'),
};
