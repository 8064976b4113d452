import type { SymbolLanguage } from '../../symbols/symbol-language';
import { python } from '../language';
import { BUILTIN_METHODS } from './builtin-methods';

export const pythonSymbols: SymbolLanguage = {
  id: python.id,
  names: python.names,
  sources: python.sources,
  settings: python.settings,
  ecosystem: python.ecosystem,
  readsImportedVendored: true,
  rules: {
    family: 'python',
    sharing: 'module',
    hasImplicitReceiver: false,
    hasOverloads: false,
    separatesMethods: false,
    hasManyBases: true,
    isStructural: true,
    isDynamic: true,
    builtinMethods: BUILTIN_METHODS,
    callsClasses: true,
    factoryPackages: ['factory'],
    privatePrefix: '_',
    opens: ['builtins'],
    iterators: ['__iter__', '__aiter__'],
    indexer: '__getitem__',
    invoker: '__call__',
    descriptor: '__get__',
    submodules: ['/__init__.py', '.py', '/__init__.pyi', '.pyi'],
    fixtures: 'conftest.py',
  },
  loadReading: () => import('./read'),
  loadLibrary: () => import('./library'),
  loadLinking: () => import('./link'),
};
