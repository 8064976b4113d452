import { named } from '../paths';
import type { Recipe } from '../recipe';

export const JVM: readonly Recipe[] = [
  {
    name: 'Maven',
    ecosystem: 'maven',
    programs: {},
    handles: named('pom.xml'),
    open: async (...args) => (await import('./manager')).openJvm('Maven', ...args),
  },
  {
    name: 'Gradle',
    ecosystem: 'maven',
    programs: {},
    handles: (file) =>
      /\.gradle(?:\.kts)?$|\.versions\.toml$|(?:^|\/)gradle\.(?:properties|lockfile)$/.test(file),
    open: async (...args) => (await import('./manager')).openJvm('Gradle', ...args),
  },
];
