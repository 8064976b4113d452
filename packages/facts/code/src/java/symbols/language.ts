import type { SymbolLanguage } from '../../symbols/symbol-language';

export const javaSymbols: SymbolLanguage = {
  id: 'java',
  names: ['java'],
  sources: ['**/*.java'],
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
    bindsAllNames: true,
    namesStatics: true,
    hasSourceSets: true,
    opens: ['java.lang'],
    listsSupertypes: true,
    root: 'Object',
    text: 'String',
    iterators: ['iterator'],
  },
  loadReading: () => import('./read'),
  loadLibrary: () => import('./library'),
};
