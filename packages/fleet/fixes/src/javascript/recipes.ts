import { named } from '../paths';
import type { Recipe } from '../recipe';

const BERRY = /^["']?__metadata["']?:/m;

export const JAVASCRIPT: readonly Recipe[] = [
  {
    name: 'npm',
    ecosystem: 'npm',
    programs: { npm: 'install npm, which comes with Node.js' },
    handles: named('package-lock.json', 'npm-shrinkwrap.json'),
    open: async (...args) => (await import('./npm/manager')).openNpm(...args),
  },
  {
    name: 'pnpm',
    ecosystem: 'npm',
    programs: { pnpm: 'install it with "corepack enable pnpm" or "npm install --global pnpm"' },
    handles: named('pnpm-lock.yaml'),
    open: async (...args) => (await import('./pnpm/manager')).openPnpm(...args),
  },
  {
    name: 'Yarn Berry',
    ecosystem: 'npm',
    programs: { yarn: 'install it with "corepack enable yarn"' },
    handles: (file, files) => named('yarn.lock')(file) && BERRY.test(files.text(file)),
    open: async (...args) => (await import('./yarn/berry')).openBerry(...args),
  },
  {
    name: 'Yarn 1',
    ecosystem: 'npm',
    programs: { yarn: 'install it with "corepack enable yarn"' },
    handles: named('yarn.lock'),
    open: async (...args) => (await import('./yarn/classic')).openClassic(...args),
  },
  {
    name: 'Bun',
    ecosystem: 'npm',
    programs: { bun: 'install it with "npm install --global bun"' },
    handles: named('bun.lock'),
    open: async (...args) => (await import('./bun/manager')).openBun(...args),
  },
  {
    name: 'package.json',
    ecosystem: 'npm',
    programs: {},
    handles: named('package.json'),
    open: async (...args) => (await import('./unlocked')).openUnlocked(...args),
  },
];
