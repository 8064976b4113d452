import { SOURCES } from '../inputs';
import type { SourceLanguage } from '../language';
import { outline, type GoOutline } from './outline';
import { resolve } from './resolve';

export const go: SourceLanguage<GoOutline> = {
  id: 'go',
  names: ['go'],
  sources: SOURCES.go.sources,
  outline,
  resolve,
};
