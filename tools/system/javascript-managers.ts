// The real package managers of `package-managers/`, and what would make each run a repository's code.
import { makeFolder } from '@codegenie/testing';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';

const INSTALLED = join(__dirname, 'package-managers/node_modules');
const PLATFORM = `${process.platform}-${process.arch}`;

export interface JavaScriptManager {
  name: string;
  program: string;
  path?: string;
  lock: string;
  install: string[];
  /** Where its catalog is, if it has them. */
  catalogIn?: string;
  /** The files of a workspace, given its catalog. */
  files?(catalog: Record<string, string>): Record<string, string>;
  /** Settings and hooks that run `./planted.cjs`. */
  planted: Record<string, string>;
}

const yaml = (catalog: Record<string, string>) =>
  `catalog:\n${Object.entries(catalog)
    .map(([name, range]) => `  ${name}: ${range} # shared\n`)
    .join('')}`;

const pnpm = {
  program: 'pnpm',
  lock: 'pnpm-lock.yaml',
  install: ['install', '--lockfile-only'],
  catalogIn: 'pnpm-workspace.yaml',
  files: (catalog: Record<string, string>) => ({
    'pnpm-workspace.yaml': `packages:\n  - packages/*\n${yaml(catalog)}`,
  }),
  planted: {
    '.pnpmfile.cjs': "require('./planted.cjs');",
    '.npmrc': 'global-pnpmfile=./planted.cjs\n',
  },
};

export const MANAGERS: JavaScriptManager[] = [
  {
    name: 'npm',
    program: 'npm',
    lock: 'package-lock.json',
    install: ['install', '--package-lock-only', '--no-audit'],
    planted: {
      '.npmrc': 'git=./planted.cjs\nignore-scripts=false\nnode-options=--require ./planted.cjs\n',
    },
  },
  { ...pnpm, name: 'pnpm 10', path: 'pnpm-10/bin/pnpm.cjs' },
  { ...pnpm, name: 'pnpm 12', path: `@pnpm/exe.${PLATFORM}/pnpm` },
  {
    name: 'Yarn 1',
    program: 'yarn',
    path: 'yarn/bin/yarn.js',
    lock: 'yarn.lock',
    install: ['install'],
    planted: { '.yarnrc': 'yarn-path "./planted.cjs"\n' },
  },
  {
    name: 'Yarn 4',
    program: 'yarn',
    path: '@yarnpkg/cli-dist/bin/yarn.js',
    lock: 'yarn.lock',
    install: ['install', '--mode=update-lockfile'],
    catalogIn: '.yarnrc.yml',
    files: (catalog) => ({ '.yarnrc.yml': yaml(catalog) }),
    planted: { '.yarnrc.yml': 'yarnPath: ./planted.cjs\nplugins:\n  - ./planted.cjs\n' },
  },
  {
    name: 'Bun',
    program: 'bun',
    path: `@oven/bun-${PLATFORM.replace('arm64', 'aarch64')}/bin/bun`,
    lock: 'bun.lock',
    install: ['install', '--lockfile-only'],
    catalogIn: 'package.json',
    planted: {
      'bunfig.toml': 'preload = ["./planted.cjs"]\n[install.security]\nscanner = "./planted.cjs"\n',
    },
  },
];

/** A PATH on which the manager comes first. npm is the one that came with Node. */
export function pathWith({ program, path }: JavaScriptManager): string {
  const bin = makeFolder();
  if (path) symlinkSync(join(INSTALLED, path), join(bin, program));
  return `${bin}:${process.env.PATH}`;
}
