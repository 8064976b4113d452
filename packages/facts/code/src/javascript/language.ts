import type { Language } from '../language';
import type { ScriptOutline } from './outline';

export const javascript: Language<ScriptOutline> = {
  id: 'javascript',
  names: ['javascript', 'typescript'],
  sources: ['**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}'],
  settings: [
    '**/{package,tsconfig,jsconfig,lerna}.json',
    '**/{pnpm-workspace.yaml,.yarnrc.yml,.npmrc}',
  ],
  ecosystem: 'npm',
  unreadImporters: ['vue', 'svelte', 'astro'],
  hasNativeParser: true,
  loadOutlining: () => import('./outline'),
  loadResolving: () => import('./resolve'),
};
