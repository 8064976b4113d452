import type { Language } from '../language';
import type { RustOutline } from './outline';

export const rust: Language<RustOutline> = {
  id: 'rust',
  names: ['rust'],
  sources: ['**/*.rs'],
  settings: ['**/Cargo.toml'],
  loadOutlining: () => import('./outline'),
  loadResolving: () => import('./resolve'),
};
