import { compileGlobs, type PathTest } from '@codegenie/path-patterns';
import { csharpSymbols } from '../csharp/symbols/language';
import { cppSymbols } from '../cpp/symbols/language';
import { goSymbols } from '../go/symbols/language';
import { javaSymbols } from '../java/symbols/language';
import { javascriptSymbols } from '../javascript/symbols/language';
import { kotlinSymbols } from '../kotlin/symbols/language';
import { phpSymbols } from '../php/symbols/language';
import { pythonSymbols } from '../python/symbols/language';
import { rubySymbols } from '../ruby/symbols/language';
import { rustSymbols } from '../rust/symbols/language';
import { settingsSymbols } from '../settings/symbols/language';
import { templateSymbols } from '../templates/symbols/language';
import type { SymbolLanguage } from './symbol-language';

export const SYMBOL_LANGUAGES: readonly SymbolLanguage[] = [
  javascriptSymbols,
  pythonSymbols,
  goSymbols,
  javaSymbols,
  kotlinSymbols,
  csharpSymbols,
  rustSymbols,
  rubySymbols,
  phpSymbols,
  cppSymbols,
  templateSymbols,
  settingsSymbols,
];

/** Those that the code map does not read, so that their imports come from their symbols. */
export const UNMAPPED_LANGUAGES: readonly SymbolLanguage[] = [
  cppSymbols,
  csharpSymbols,
  phpSymbols,
  rubySymbols,
];

export const isUnmapped: PathTest = compileGlobs(
  UNMAPPED_LANGUAGES.flatMap(({ sources }) => sources),
);
