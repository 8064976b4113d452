import type { Language } from '../language';
import type { ScriptOutline } from './outline';

const CONFIG = /^(?:[\w.-]+\.conf(?:ig)?|webpack|\.babelrc)(?:\.[\w-]+)*\.[cm]?[jt]s$/;

export const DENO_CONFIGS = '**/deno.{json,jsonc}';

export const javascript: Language<ScriptOutline> = {
  id: 'javascript',
  names: ['javascript', 'typescript', 'vue', 'svelte', 'astro'],
  sources: ['**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs,vue,svelte,astro}'],
  settings: [
    '**/{package,tsconfig,jsconfig,lerna}.json',
    '**/{pnpm-workspace.yaml,.yarnrc.yml,.npmrc}',
    DENO_CONFIGS,
  ],
  ecosystem: 'npm',
  isConfig: (name) => CONFIG.test(name),
  hasNativeParser: true,
  loadOutlining: () => import('./outline'),
  loadResolving: () => import('./resolve'),
};
