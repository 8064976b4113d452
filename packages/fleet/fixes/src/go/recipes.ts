import { named } from '../paths';
import type { Recipe } from '../recipe';

export const GO: readonly Recipe[] = [
  {
    name: 'Go',
    ecosystem: 'golang',
    programs: { go: 'install it from https://go.dev/dl' },
    handles: named('go.mod'),
    open: async (...args) => (await import('./manager')).openGo(...args),
  },
];
