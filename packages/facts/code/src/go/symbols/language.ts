import type { SymbolLanguage } from '../../symbols/symbol-language';
import { go } from '../language';

export const goSymbols: SymbolLanguage = {
  id: go.id,
  names: go.names,
  sources: go.sources,
  settings: go.settings,
  ecosystem: go.ecosystem,
  readsImportedVendored: true,
  rules: {
    family: 'go',
    sharing: 'folder',
    hasImplicitReceiver: false,
    hasOverloads: false,
    separatesMethods: false,
    isStructural: true,
    isDynamic: false,
    bindsAllNames: true,
    opens: ['builtin'],
  },
  loadReading: () => import('./read'),
  loadLibrary: () => import('./library'),
  loadLinking: () => import('./link'),
};
