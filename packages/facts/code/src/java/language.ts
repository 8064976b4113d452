import type { Language } from '../language';
import type { JavaOutline } from './outline';

export const java: Language<JavaOutline> = {
  id: 'java',
  names: ['java'],
  sources: ['**/*.java'],
  settings: [],
  loadOutlining: () => import('./outline'),
  loadResolving: () => import('./resolve'),
};
