import { go } from './go/language';
import { java } from './java/language';
import { javascript } from './javascript/language';
import type { Language } from './language';
import { python } from './python/language';
import { rust } from './rust/language';

export type { Language };

export const LANGUAGES: readonly Language[] = [javascript, python, go, java, rust];
