import { SOURCES } from '../inputs';
import type { SourceLanguage } from '../language';
import { outline, type ScriptOutline } from './outline';

export const javascript: SourceLanguage<ScriptOutline> = {
  id: 'javascript',
  names: ['javascript', 'typescript'],
  sources: SOURCES.javascript.sources,
  outline,
  startThread: async () => (await import('../../outline-thread')).startOutlineThread(),
  // Resolving needs the readers of manifests, which a repository without JavaScript never loads.
  resolve: async (sources) => (await import('./resolve')).resolve(sources),
};
