import { named } from '../paths';
import type { Recipe } from '../recipe';

export const RUST: readonly Recipe[] = [
  {
    name: 'Cargo',
    ecosystem: 'cargo',
    programs: { cargo: 'install it from https://rustup.rs' },
    handles: named('Cargo.lock'),
    open: async (...args) => (await import('./manager')).openCargo(...args),
  },
];
