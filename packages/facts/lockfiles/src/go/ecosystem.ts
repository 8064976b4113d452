import type { Ecosystem } from '../ecosystem';
import { asWritten, prefixesOf } from '../names';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';

export const go: Ecosystem<'golang'> = {
  id: 'golang',
  aliases: ['go'],
  runtimes: ['go'],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS, settings: ['**/go.sum'] },
  versions: 'golang',
  osv: 'Go',
  canonicalName: asWritten,
  imports: { importedAs: (name) => [name], keysOf: (_specifier, root) => prefixesOf(root, '/') },
  frameworks: FRAMEWORKS,
  frameworkKeys: (name) => [name.replace(/\/v\d+$/, '')],
  tests: {
    extensions: ['go'],
    usual: ['**/*_test.go'],
    load: () => import('./find-tests'),
  },
  load: () => import('./read'),
};
