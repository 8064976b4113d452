// The ignored paths that a tool can make again. Any other may be the only copy of someone's data.
import { kindOf, listFolder } from '@codegenie/safe-fs';
import { basename, dirname, join } from 'node:path';

/** Only one tool uses each of these names. */
const TOOLS_OWN = [
  '.DS_Store',
  '.dart_tool',
  '.eslintcache',
  '.gradle',
  '.mypy_cache',
  '.next',
  '.nox',
  '.nuxt',
  '.nyc_output',
  '.parcel-cache',
  '.pytest_cache',
  '.ruff_cache',
  '.svelte-kit',
  '.tox',
  '.turbo',
  '.venv',
  '__pycache__',
  'node_modules',
];

const GRADLE = ['build.gradle', 'build.gradle.kts'];
const PYTHON = ['pyproject.toml', 'setup.py'];

/** Anyone might use these names, so each counts only beside the manifest of a tool that writes it. */
const BESIDE_MANIFEST = new Map([
  ['.angular', ['angular.json']],
  ['.build', ['Package.swift']],
  ['.nx', ['nx.json']],
  ['_build', ['mix.exs', 'dune-project']],
  ['build', ['package.json', 'CMakeLists.txt', 'pubspec.yaml', ...GRADLE, ...PYTHON]],
  ['coverage', ['package.json']],
  ['dist', ['package.json', ...PYTHON]],
  ['target', ['Cargo.toml', 'pom.xml', 'build.sbt']],
  ['vendor', ['composer.json', 'go.mod']],
  ['venv', ['venv/pyvenv.cfg']],
]);

/** `ignored` is as `git status` lists it, with a slash after a folder. */
export function isRebuildable(worktree: string, ignored: string): boolean {
  if (ignored.split('/').some((name) => TOOLS_OWN.includes(name))) return true;
  if (!ignored.endsWith('/')) return false;
  const folder = join(worktree, ignored);
  const manifests = BESIDE_MANIFEST.get(basename(folder)) ?? [];
  return (
    manifests.some((name) => kindOf(join(dirname(folder), name)) === 'file') ||
    listFolder(folder)?.length === 0
  );
}
