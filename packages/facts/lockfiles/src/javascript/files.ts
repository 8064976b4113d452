export const DENO_JSON = ['**/deno.json', '**/deno.jsonc'] as const;
export const DENO_LOCK = ['**/deno.lock'] as const;

export const MANIFESTS = {
  'package-json': ['**/package.json'],
  'pnpm-workspace': ['**/pnpm-workspace.yaml'],
  yarnrc: ['**/.yarnrc.yml'],
  npmrc: ['**/.npmrc'],
  'deno-json': DENO_JSON,
  lerna: ['**/lerna.json'],
} as const;

export const LOCKS = {
  'package-lock': ['**/package-lock.json', '**/npm-shrinkwrap.json'],
  'pnpm-lock': ['**/pnpm-lock.yaml'],
  'yarn-lock': ['**/yarn.lock'],
  'deno-lock': DENO_LOCK,
  'bun-lock': ['**/bun.lock'],
} as const;

export const MARKERS: readonly string[] = [
  '**/bun.lockb',
  '**/nx.json',
  '**/turbo.json',
  '**/turbo.jsonc',
];

export const EXTENSIONS = ['js', 'jsx', 'ts', 'tsx', 'mjs', 'cjs', 'mts', 'cts'];
