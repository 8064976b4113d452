import { SOURCES } from '../inputs';
import type { SourceLanguage } from '../language';
import { outline, type PythonOutline } from './outline';

export const python: SourceLanguage<PythonOutline> = {
  id: 'python',
  names: ['python'],
  sources: SOURCES.python.sources,
  outline,
  // Resolving needs the TOML parser, which other repositories need not load.
  resolve: async (sources) => (await import('./resolve')).resolve(sources),
};
