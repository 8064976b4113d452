import type { Ecosystem } from '../ecosystem';
import { lowerCase, splitGroup } from '../names';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';

export const elixir: Ecosystem<'hex'> = {
  id: 'hex',
  aliases: ['mix'],
  runtimes: ['elixir', 'erlang'],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS },
  versions: 'hex',
  osv: 'Hex',
  canonicalName: lowerCase,
  hasCanonicalPurls: true,
  splitName: (name) => splitGroup(name, '/'),
  isGroupOptional: true,
  unreadImports: 'Elixir and Erlang',
  frameworks: FRAMEWORKS,
  tests: { extensions: ['exs'], usual: [], load: () => import('./find-tests') },
  load: () => import('./read'),
};
