import type { SymbolLanguage } from '../../symbols/symbol-language';

export const rubySymbols: SymbolLanguage = {
  id: 'ruby',
  names: ['ruby'],
  sources: ['**/*.{rb,rake,ru}', '**/Rakefile'],
  settings: [],
  ecosystem: 'gem',
  separator: '::',
  rules: {
    family: 'ruby',
    sharing: 'namespace',
    hasImplicitReceiver: true,
    hasOverloads: false,
    separatesMethods: false,
    isStructural: false,
    isDynamic: true,
    hasSingletons: true,
    bindsAllNames: true,
    root: 'Object',
  },
  loadReading: () => import('./read'),
  loadLibrary: () => import('./library'),
  loadLinking: () => import('./link'),
};
