import { posix } from 'node:path';
import type { Language } from '../language';
import type { GoOutline } from './outline';

export const go: Language<GoOutline> = {
  id: 'go',
  names: ['go'],
  sources: ['**/*.go'],
  settings: ['**/go.{mod,work}'],
  ecosystem: 'golang',
  unitOf: (path) => posix.dirname(path),
  isInFolderUnit: (path) => !path.endsWith('_test.go'),
  loadOutlining: () => import('./outline'),
  loadResolving: () => import('./resolve'),
};
