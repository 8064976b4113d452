// A pyproject.toml as uv may see it: with the settings that decide a lock, and nothing that it could run.
import { posix } from 'node:path';
import { stringify } from 'smol-toml';
import {
  mappingIn,
  mappingOf,
  only,
  stringOf,
  stringsOf,
  tableAt,
  type Mapping,
} from '../documents';
import type { Files } from '../files';

/** Others, such as `keyring-provider` and `allow-insecure-host`, reach the user's logins. */
export const UV_SETTINGS = [
  ...['sources', 'workspace', 'package', 'managed', 'conflicts', 'required-version'],
  ...['dev-dependencies', 'default-groups', 'dependency-groups', 'dependency-metadata'],
  ...['override-dependencies', 'constraint-dependencies', 'exclude-dependencies'],
  ...['build-constraint-dependencies', 'environments', 'required-environments'],
  ...['index', 'index-url', 'extra-index-url', 'index-strategy', 'find-links', 'no-index'],
  ...['resolution', 'prerelease', 'fork-strategy', 'exclude-newer', 'exclude-newer-package'],
  'no-sources',
];

function isOutside(folder: string, path: string): boolean {
  return posix.isAbsolute(path) || /^\.\.(?:\/|$)/.test(posix.join(folder, path));
}

/** A path that leaves the scratch copy could lead back to the repository, and to its real backends. */
export function pointsOutside(pyproject: Mapping, folder: string): boolean {
  const uv = tableAt(pyproject, 'tool', 'uv');
  const paths = Object.values(mappingOf(uv.sources))
    .flat()
    .flatMap((source) => stringOf(mappingOf(source).path) ?? []);
  return (
    [...paths, ...stringsOf(mappingOf(uv.workspace).members)].some((path) =>
      isOutside(folder, path),
    ) ||
    /file:|@ *[/.$~]/i.test(
      JSON.stringify([
        only(mappingOf(pyproject.project), ['dependencies', 'optional-dependencies']),
        pyproject['dependency-groups'],
        uv,
      ]),
    )
  );
}

/** Whether what a project needs can be read without building anything. */
export function isSelfContained(files: Files, file: string): boolean {
  const pyproject = mappingIn(files, '.', file);
  const { version, dynamic } = mappingOf(pyproject.project);
  const isStatic = stringOf(version) !== undefined && stringsOf(dynamic).length === 0;
  return isStatic && !pointsOutside(pyproject, posix.dirname(file));
}

/**
 * uv builds a project whose metadata it cannot read, even under `--no-build`. So each gets a backend
 * that does not exist. `isPackage` keeps that from changing how a project is locked.
 */
export function inertProject(pyproject: Mapping, isPackage = 'build-system' in pyproject): string {
  return stringify({
    ...only(pyproject, ['project', 'dependency-groups']),
    'build-system': { requires: [], 'build-backend': 'nothing_is_built_here' },
    tool: { uv: { package: isPackage, ...only(tableAt(pyproject, 'tool', 'uv'), UV_SETTINGS) } },
  });
}
