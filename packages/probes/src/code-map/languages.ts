import type { SourceLanguage } from './language';

export const LANGUAGES: readonly SourceLanguage[] = [];
