import type { Ecosystem } from '../ecosystem';
import { asWritten, splitGroup } from '../names';
import { LOCKS, MANIFESTS, MARKERS, SBT } from './files';
import { FRAMEWORKS } from './frameworks';
import { imports } from './imports';

export const jvm: Ecosystem<'maven'> = {
  id: 'maven',
  aliases: ['gradle', 'sbt'],
  runtimes: ['java', 'scala'],
  files: {
    manifests: MANIFESTS,
    locks: LOCKS,
    markers: MARKERS,
    settings: ['**/*.{gradle,gradle.kts}'],
  },
  versions: 'maven',
  osv: 'Maven',
  canonicalName: asWritten,
  separator: ':',
  splitName: (name) => splitGroup(name, ':'),
  isGroupOptional: true,
  imports,
  unreadImports: 'Scala, Groovy and Clojure',
  frameworks: FRAMEWORKS,
  // `group:*` is a whole group.
  frameworkKeys: (name) => [name, name.replace(/:.*/, ':*')],
  tests: {
    extensions: ['java', 'kt', 'groovy', 'scala'],
    usual: ['**/*{Test,Tests}.{java,kt}'],
    load: () => import('./find-tests'),
  },
  load: () => import('./read'),
  addOns: [
    {
      tool: 'sbt',
      files: SBT,
      load: () => import('./sbt/read'),
      loadTests: () => import('./sbt/find-tests'),
    },
  ],
};
