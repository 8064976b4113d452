import type { SymbolLanguage } from '../../symbols/symbol-language';

export const phpSymbols: SymbolLanguage = {
  id: 'php',
  names: ['php', 'blade'],
  sources: ['**/*.php'],
  settings: [],
  ecosystem: 'composer',
  separator: '\\',
  hasFixturesNamespace: true,
  rules: {
    family: 'php',
    sharing: 'namespace',
    hasImplicitReceiver: false,
    hasOverloads: false,
    separatesMethods: true,
    isStructural: false,
    isDynamic: true,
    bindsAllNames: true,
    indexer: 'offsetGet',
    invoker: '__invoke',
  },
  loadReading: () => import('./read'),
  loadLibrary: () => import('./library'),
  loadLinking: () => import('./link'),
};
