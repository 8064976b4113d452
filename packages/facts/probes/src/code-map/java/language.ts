import { SOURCES } from '../inputs';
import type { SourceLanguage } from '../language';
import { outline, type JavaOutline } from './outline';
import { resolve } from './resolve';

export const java: SourceLanguage<JavaOutline> = {
  id: 'java',
  names: ['java'],
  sources: SOURCES.java.sources,
  outline,
  resolve,
};
