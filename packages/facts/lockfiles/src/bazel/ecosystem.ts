import type { Ecosystem } from '../ecosystem';
import { asWritten } from '../names';
import { NO_TESTS } from '../testing/none';
import { LOCKS, MANIFESTS, MARKERS } from './files';
import { FRAMEWORKS } from './frameworks';

export const bazel: Ecosystem<'bazel'> = {
  id: 'bazel',
  aliases: [],
  runtimes: [],
  files: { manifests: MANIFESTS, locks: LOCKS, markers: MARKERS },
  versions: 'bazel',
  canonicalName: asWritten,
  unreadImports: 'Starlark and the languages that Bazel builds',
  frameworks: FRAMEWORKS,
  tests: NO_TESTS,
  load: () => import('./read'),
};
