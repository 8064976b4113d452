import { named } from '../paths';
import type { Recipe } from '../recipe';

export const RUBY: readonly Recipe[] = [
  {
    name: 'Bundler',
    ecosystem: 'gem',
    programs: { bundle: 'install it with "gem install bundler"' },
    handles: named('Gemfile.lock', 'gems.locked'),
    open: async (...args) => (await import('./manager')).openBundler(...args),
  },
];
