import type { SymbolLanguage } from '../../symbols/symbol-language';

export const csharpSymbols: SymbolLanguage = {
  id: 'csharp',
  names: ['c#'],
  sources: ['**/*.cs'],
  settings: [],
  ecosystem: 'nuget',
  rules: {
    family: 'dotnet',
    sharing: 'namespace',
    hasImplicitReceiver: true,
    hasOverloads: true,
    separatesMethods: true,
    callsValues: true,
    importsRelatively: true,
    readsMethods: true,
    countsTypeArguments: true,
    isStructural: false,
    isDynamic: false,
    bindsAllNames: true,
    hasGlobals: true,
    nestsNamespaces: true,
    // The SDK's implicit usings.
    opens: ['System', 'System.Collections.Generic', 'System.Linq', 'System.Threading.Tasks'],
    root: 'Object',
    text: 'String',
    iterators: ['GetEnumerator'],
    indexer: 'this[]',
    invoker: 'Invoke',
  },
  loadReading: () => import('./read'),
  loadLibrary: () => import('./library'),
};
