import type { SymbolLanguage } from '../../symbols/symbol-language';
import { javascript } from '../language';
import { BUILTIN_METHODS } from './builtin-methods';

export const javascriptSymbols: SymbolLanguage = {
  id: javascript.id,
  names: javascript.names,
  sources: javascript.sources,
  settings: javascript.settings,
  ecosystem: javascript.ecosystem,
  isConfig: (name) => javascript.isConfig?.(name) === true,
  hasNativeParser: true,
  readsImportedVendored: true,
  rules: {
    family: 'javascript',
    sharing: 'module',
    hasImplicitReceiver: false,
    hasOverloads: false,
    separatesMethods: false,
    separatesStatics: true,
    isStructural: true,
    isDynamic: true,
    builtinMethods: BUILTIN_METHODS,
    hasGlobals: true,
    globalObjects: ['window', 'globalThis', 'global', 'self'],
    globalType: 'Window',
    opens: ['globalThis'],
    invoker: '()',
  },
  loadReading: () => import('./read'),
  loadLibrary: () => import('./library'),
  loadLinking: () => import('./link'),
};
