import { csharpSymbols } from '../csharp/symbols/language';
import { goSymbols } from '../go/symbols/language';
import { javaSymbols } from '../java/symbols/language';
import { javascriptSymbols } from '../javascript/symbols/language';
import { pythonSymbols } from '../python/symbols/language';
import type { SymbolLanguage } from './language';

export const SYMBOL_LANGUAGES: readonly SymbolLanguage[] = [
  javascriptSymbols,
  pythonSymbols,
  goSymbols,
  javaSymbols,
  csharpSymbols,
];
