import { posix } from 'node:path';
import type { Language } from '../language';
import type { JvmOutline } from './jvm-outline';

export const java: Language<JvmOutline> = {
  id: 'java',
  names: ['java', 'kotlin'],
  sources: ['**/*.{java,kt}'],
  settings: [],
  ecosystem: 'maven',
  unreadImporters: ['scala', 'groovy'],
  // The main and test folders share packages.
  unitOf: (path) =>
    posix.dirname(path).replace(/(^|\/)src\/[^/]+\/(?:java|kotlin)(?=\/|$)/, '$1src'),
  loadOutlining: () => import('./outline'),
  loadResolving: () => import('./resolve'),
};
