import { posix } from 'node:path';
import type { Language } from '../language';
import type { JavaOutline } from './outline';

export const java: Language<JavaOutline> = {
  id: 'java',
  names: ['java'],
  sources: ['**/*.java'],
  settings: [],
  ecosystem: 'maven',
  unreadImporters: ['kotlin', 'scala', 'groovy'],
  // The main and test folders share packages.
  unitOf: (path) => posix.dirname(path).replace(/(^|\/)src\/[^/]+\/java(?=\/|$)/, '$1src'),
  loadOutlining: () => import('./outline'),
  loadResolving: () => import('./resolve'),
};
