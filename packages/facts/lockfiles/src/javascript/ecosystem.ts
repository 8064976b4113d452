import type { Ecosystem } from '../ecosystem';
import { asWritten, splitGroup } from '../names';
import { DENO_JSON, DENO_LOCK, EXTENSIONS, LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';

export const javascript: Ecosystem<'npm'> = {
  id: 'npm',
  aliases: [],
  runtimes: ['node', 'bun'],
  files: {
    manifests: MANIFESTS,
    locks: LOCKS,
    markers: MARKERS,
    settings: ['**/{t,j}sconfig*.json'],
  },
  versions: 'npm',
  osv: 'npm',
  canonicalName: asWritten,
  splitName: (name) => (name.startsWith('@') ? splitGroup(name, '/') : undefined),
  unreadImports: 'stylesheets and HTML',
  imports: {
    importedAs: (name) => [name],
    keysOf: (_specifier, root) => [root],
    seesFoldersAbove: true,
  },
  frameworks: FRAMEWORKS,
  tests: {
    extensions: EXTENSIONS,
    usual: ['**/*.{test,spec}.{js,jsx,ts,tsx,mjs,cjs,mts,cts}'],
    load: () => import('./testing/find'),
  },
  load: () => import('./read'),
  addOns: [
    {
      tool: 'deno',
      files: [...DENO_JSON, ...DENO_LOCK],
      load: () => import('./deno/read'),
      loadTests: () => import('./deno/find-tests'),
    },
  ],
};
