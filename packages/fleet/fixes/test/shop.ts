// A project with an npm lock, and a recipe whose tool does whatever a test wants.
import { makeFolder, makeRepository } from '@codegenie/testing';
import { planFixes, type FixOptions, type FlawsOf, type Recipe } from '../src';
import type { Manager } from '../src/recipe';

export type Entries = Record<string, Record<string, unknown>>;

export const NAMES = ['ant', 'bee', 'cat'];
export const digest = (letter: string) => `sha512-${letter.repeat(86)}==`;

export function lockOf(entries: Entries) {
  const packages = Object.entries(entries).map(([name, entry]) => [`node_modules/${name}`, entry]);
  return `${JSON.stringify({ lockfileVersion: 3, packages: { '': {}, ...Object.fromEntries(packages) } }, null, 2)}\n`;
}

export function makeShop(files: Record<string, string | Uint8Array> = {}) {
  return makeRepository({
    'package.json':
      '{\n  "dependencies": { "ant": "^1.0.0", "bee": "1.0.0", "cat": "^1.0.0", "dog": "*" }\n}\n',
    'package-lock.json': lockOf(
      Object.fromEntries(
        [...NAMES, 'dog'].map((name) => [name, { version: '1.0.0', integrity: digest('A') }]),
      ),
    ),
    ...files,
  });
}

export const flawsOf: FlawsOf = ({ name, version }) =>
  version === '1.0.0' && name !== 'dog' ? [{ id: `TEST-${name}`, aliases: [] }] : [];

/** `meddle` may change the entries after the moves have been made. */
export function recipeThat(
  meddle: (entries: Entries, moved: string[]) => unknown = () => undefined,
  more: Partial<Manager> = {},
): Recipe {
  const manager: Manager = {
    versionsOf: async () => ['1.0.0', '1.0.1', '1.0.2'],
    requirementsOf: async () => [],
    findTool: async () => 'tool 1.0',
    async relock(files, moves) {
      const { packages } = JSON.parse(files.text('package-lock.json'));
      const entries: Entries = Object.fromEntries(
        Object.keys(packages)
          .filter(Boolean)
          .map((path) => [path.split('/')[1], packages[path]]),
      );
      for (const { name, to } of moves) entries[name] = { version: to };
      return files.withText(
        'package-lock.json',
        meddle(
          entries,
          moves.map(({ name }) => name),
        ) === 'garbage'
          ? '{'
          : lockOf(entries),
      );
    },
    ...more,
  };
  return {
    name: 'tool',
    ecosystem: 'npm',
    programs: {},
    handles: (file) => file.endsWith('lock.json'),
    open: async () => manager,
  };
}

export const env = { PATH: process.env.PATH, HOME: makeFolder() };

export function planShop(root: string, options: Partial<FixOptions> = {}, names = NAMES) {
  const findings = names.map((name) => ({
    ...{ id: `TEST-${name}`, aliases: [], severity: 'high', reach: 'imported' },
    package: { ecosystem: 'npm', name, version: '1.0.0' } as const,
    file: 'package-lock.json',
  }));
  return planFixes(
    root,
    { kind: 'advisories', findings, flawsOf },
    { env, recipes: [recipeThat()], ...options },
  );
}
