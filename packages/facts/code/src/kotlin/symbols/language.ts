import { javaSymbols } from '../../java/symbols/language';
import type { SymbolLanguage } from '../../symbols/language';

export const kotlinSymbols: SymbolLanguage = {
  id: 'kotlin',
  names: ['kotlin'],
  sources: ['**/*.kt'],
  settings: [],
  ecosystem: 'maven',
  rules: {
    ...javaSymbols.rules,
    callsValues: true,
    callsClasses: true,
    compilesToClasses: true,
    inheritsDefaults: true,
    bindsAllNames: false,
    opens: ['kotlin', 'java.lang'],
    indexer: 'get',
    invoker: 'invoke',
  },
  loadReading: () => import('./read'),
  loadLibrary: () => import('./library'),
};
