import type { SymbolLanguage } from '../../symbols/symbol-language';

export const kotlinSymbols: SymbolLanguage = {
  id: 'kotlin',
  names: ['kotlin'],
  sources: ['**/*.kt'],
  settings: [],
  ecosystem: 'maven',
  rules: {
    family: 'jvm',
    sharing: 'namespace',
    hasImplicitReceiver: true,
    hasOverloads: true,
    separatesMethods: true,
    isStructural: false,
    isDynamic: false,
    callsValues: true,
    callsClasses: true,
    compilesToClasses: true,
    inheritsDefaults: true,
    opens: ['kotlin', 'java.lang'],
    root: 'Object',
    iterators: ['iterator'],
    indexer: 'get',
    invoker: 'invoke',
  },
  loadReading: () => import('./read'),
  loadLibrary: () => import('./library'),
};
