import { makeFolder, writeFiles } from '@codegenie/testing';
import type { ESLint } from 'eslint';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { readJson, ROOT } from './workspace';

const COPIED = ['.gitignore', 'eslint.config.mjs', 'nx.json', 'tsconfig.base.json', 'tools/lint'];

/** The owner of each boundary, and a stand-in for every other kind of project. */
const PROJECTS: Record<string, string[]> = {
  'apps/cli': ['scope:know', 'type:app'],
  'apps/fleet': ['scope:act', 'type:app'],
  'packages/base/errors': ['scope:know'],
  'packages/kernel/exec-allowlist': ['scope:know'],
  'packages/fleet/fleet': ['scope:act'],
  'packages/fleet/github': ['scope:act'],
  'packages/kernel/hashing': ['scope:know'],
  'packages/base/parsers': ['scope:know'],
  'packages/kernel/plugin-loader': ['scope:know'],
  'packages/facts/probes': ['scope:know'],
  'packages/kernel/repo-files': ['scope:know'],
  'packages/base/safe-fs': ['scope:know'],
  'packages/base/untagged': [],
  'tools/testing': ['scope:tools'],
};

export const packageFolderOf = (name: string) =>
  Object.keys(PROJECTS).find(
    (folder) => basename(folder) === name && folder.startsWith('packages/'),
  ) ?? `packages/base/${name}`;

/** Nx bans a library only if it is installed, so empty packages take these names. */
const INSTALLED_SDKS = ['openai', '@anthropic-ai/sdk'];

function addProject(root: string, folder: string, tags: string[]) {
  const name = `@codegenie/${basename(folder)}${folder === 'apps/fleet' ? '-app' : ''}`;
  const manifest = { name, version: '0.1.0', exports: { '.': './src/index.ts' }, nx: { tags } };
  writeFiles(join(root, folder), {
    'package.json': JSON.stringify(manifest),
    'tsconfig.json': JSON.stringify({
      extends: relative(folder, 'tsconfig.base.json'),
      include: ['src'],
    }),
    'src/index.ts': 'export const value = 1;\n',
  });
  symlinkSync(join(root, folder), join(root, 'node_modules', name));
}

function install(root: string) {
  mkdirSync(join(root, 'node_modules/@codegenie'), { recursive: true });
  const own = ['@codegenie', ...INSTALLED_SDKS.map((name) => name.split('/')[0])];
  for (const name of readdirSync(join(ROOT, 'node_modules'))) {
    if (name.startsWith('.') || own.includes(name)) continue;
    symlinkSync(join(ROOT, 'node_modules', name), join(root, 'node_modules', name));
  }
  const manifest = readJson(ROOT, 'package.json');
  const lockfile = readJson(ROOT, 'package-lock.json');
  for (const name of INSTALLED_SDKS) {
    const version = '1.0.0';
    manifest.devDependencies[name] = version;
    lockfile.packages[`node_modules/${name}`] = { version };
    writeFiles(root, { [`node_modules/${name}/package.json`]: JSON.stringify({ name, version }) });
  }
  writeFiles(root, {
    'package.json': JSON.stringify(manifest),
    'package-lock.json': JSON.stringify(lockfile),
  });
}

/**
 * Lints `files` with the real config in a temporary workspace, which has no cached project graph.
 * Gives each file's problems as "rule: message".
 */
export function lintPlanted(files: Record<string, string>) {
  const root = makeFolder(files);
  for (const path of COPIED) cpSync(join(ROOT, path), join(root, path), { recursive: true });
  install(root);
  for (const [folder, tags] of Object.entries(PROJECTS)) addProject(root, folder, tags);

  const eslint = join(root, 'node_modules/eslint/bin/eslint.js');
  const { stdout, stderr } = spawnSync(process.execPath, [eslint, '--format=json', '.'], {
    cwd: root,
    // Without the NX_ variables, which point at the real workspace.
    env: { PATH: process.env.PATH, HOME: process.env.HOME },
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  if (!stdout.startsWith('[')) throw new Error(`ESLint did not report:\n${stdout}${stderr}`);
  const results: ESLint.LintResult[] = JSON.parse(stdout);
  return new Map(
    results.map(({ filePath, messages }) => [
      relative(root, filePath),
      messages.map(({ ruleId, message }) => `${ruleId ?? 'fatal'}: ${message}`),
    ]),
  );
}
