import type { SymbolLanguage } from '../../symbols/symbol-language';

/** C and C++ share their headers, so they are read as one language. */
export const cppSymbols: SymbolLanguage = {
  id: 'cpp',
  names: ['c++', 'c'],
  sources: ['**/*.{c,h,cc,cpp,cxx,hh,hpp,hxx,inl,ipp,tpp}'],
  settings: [],
  separator: '::',
  rules: {
    family: 'c',
    sharing: 'namespace',
    hasImplicitReceiver: true,
    hasOverloads: true,
    withoutOverloads: '.c',
    separatesMethods: false,
    isStructural: false,
    isDynamic: false,
    nestsNamespaces: true,
    hasPrototypes: true,
    invoker: 'operator()',
  },
  loadReading: () => import('./read'),
  loadLibrary: () => import('./library'),
  loadLinking: () => import('./link'),
};
