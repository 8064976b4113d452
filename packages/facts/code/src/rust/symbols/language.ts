import type { SymbolLanguage } from '../../symbols/symbol-language';
import { rust } from '../language';

export const rustSymbols: SymbolLanguage = {
  id: rust.id,
  names: rust.names,
  sources: rust.sources,
  settings: rust.settings,
  ecosystem: rust.ecosystem,
  rules: {
    family: 'rust',
    sharing: 'module',
    hasImplicitReceiver: false,
    hasOverloads: false,
    separatesMethods: true,
    implementsOutside: true,
    hasConditionalImports: true,
    isStructural: false,
    isDynamic: false,
    callsClasses: true,
    root: 'Any',
  },
  loadReading: () => import('./read'),
  loadLibrary: () => import('./library'),
  loadLinking: () => import('./link'),
};
