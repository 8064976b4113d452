export const MANIFESTS = {
  'package-json': ['**/package.json'],
  'pnpm-workspace': ['**/pnpm-workspace.yaml'],
  yarnrc: ['**/.yarnrc.yml'],
  npmrc: ['**/.npmrc'],
  lerna: ['**/lerna.json'],
} as const;

export const LOCKS = {
  'package-lock': ['**/package-lock.json', '**/npm-shrinkwrap.json'],
  'pnpm-lock': ['**/pnpm-lock.yaml'],
  'yarn-lock': ['**/yarn.lock'],
  'bun-lock': ['**/bun.lock'],
} as const;

export const MARKERS: readonly string[] = [
  '**/bun.lockb',
  '**/nx.json',
  '**/turbo.json',
  '**/turbo.jsonc',
];

export const EXTENSIONS = ['js', 'jsx', 'ts', 'tsx', 'mjs', 'cjs', 'mts', 'cts'];
