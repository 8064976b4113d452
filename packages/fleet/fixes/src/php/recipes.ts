import { named } from '../paths';
import type { Recipe } from '../recipe';

export const PHP: readonly Recipe[] = [
  {
    name: 'Composer',
    ecosystem: 'composer',
    programs: { composer: 'install it from https://getcomposer.org' },
    handles: named('composer.lock'),
    open: async (...args) => (await import('./manager')).openComposer(...args),
  },
];
