import { go } from './go/language';
import { java } from './java/language';
import { javascript } from './javascript/language';
import type { SourceLanguage } from './language';
import { python } from './python/language';
import { rust } from './rust/language';

export const LANGUAGES: readonly SourceLanguage[] = [javascript, python, go, java, rust];
