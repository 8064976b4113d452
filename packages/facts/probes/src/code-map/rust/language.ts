import { SOURCES } from '../inputs';
import type { SourceLanguage } from '../language';
import { outline, type RustOutline } from './outline';

export const rust: SourceLanguage<RustOutline> = {
  id: 'rust',
  names: ['rust'],
  sources: SOURCES.rust.sources,
  outline,
  // Resolving needs the TOML parser, which other repositories need not load.
  resolve: async (sources) => (await import('./resolve')).resolve(sources),
};
