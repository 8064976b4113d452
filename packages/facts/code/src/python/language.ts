import type { Language } from '../language';
import type { PythonOutline } from './outline';

export const python: Language<PythonOutline> = {
  id: 'python',
  names: ['python'],
  sources: ['**/*.{py,pyi}'],
  settings: ['**/pyproject.toml'],
  loadOutlining: () => import('./outline'),
  loadResolving: () => import('./resolve'),
};
