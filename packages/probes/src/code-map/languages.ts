import { javascript } from './javascript/language';
import type { SourceLanguage } from './language';

export const LANGUAGES: readonly SourceLanguage[] = [javascript];
