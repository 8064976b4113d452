import type { SymbolLanguage } from '../../symbols/symbol-language';
import { templateSymbols } from '../../templates/symbols/language';

export const settingsSymbols: SymbolLanguage = {
  id: 'settings',
  names: ['settings'],
  sources: [
    '**/*.{xml,properties,factories,imports,pro,yml,yaml,toml,cfg,ini,neon,config,gradle,kts}',
    '**/{Procfile,Dockerfile,composer.json}',
    '**/META-INF/services/*',
  ],
  settings: [],
  rules: templateSymbols.rules,
  loadReading: () => import('./read'),
};
