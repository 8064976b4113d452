import type { Language } from '../language';
import type { RustOutline } from './outline';

export const rust: Language<RustOutline> = {
  id: 'rust',
  names: ['rust'],
  sources: ['**/*.rs'],
  settings: ['**/Cargo.toml'],
  ecosystem: 'cargo',
  loadOutlining: () => import('./outline'),
  loadResolving: () => import('./resolve'),
};
