// `pylock.toml`, the lock of PEP 751. Any tool may write it, often for only some of a project's groups.
import { ok } from '@codegenie/errors';
import {
  at,
  entriesOf,
  itemsOf,
  oneOrMany,
  parseToml,
  textOf,
  textsOf,
  type Node,
} from '@codegenie/parsers';
import { fileIn, folderOf } from '../folders';
import { badShape, textFormat, unknownVersion } from '../format';
import type { AddOnReader, Declared, Lock, Project, Scope, Source } from '../model';
import { tieByName, type NamedEntry } from '../named-lock';
import { archiveSource, digestsOf, gitSource, registrySource } from '../origin';
import type { Repository } from '../repository';
import { versionLineOf } from '../version-line';
import { PYLOCK } from './files';
import { isOwnNeed, scopeOfGroup } from './groups';
import { canonicalName } from './names';
import type { PythonProject } from './projects';

function sourceOf(node: Node): Source | undefined {
  const placeOf = (kind: string): string | undefined =>
    textOf(at(node, kind, 'url') ?? at(node, kind, 'path'));
  const git = placeOf('vcs');
  const archive = placeOf('archive');
  if (git) return gitSource(git, textOf(at(node, 'vcs', 'commit-id')));
  return archive ? archiveSource(archive) : registrySource(textOf(at(node, 'index')), ['pypi.org']);
}

/** A marker such as `'test' in dependency_groups` says who asked for a package. */
function scopeOf(marker: string, defaults: readonly string[]): Scope | undefined {
  const groups = Array.from(
    marker.matchAll(/["']([\w.-]{1,128})["'] in dependency_groups/g),
    ([, name]) => name,
  );
  if (groups.some((name = '') => defaults.includes(name) || scopeOfGroup(name) === 'runtime'))
    return 'runtime';
  if (marker.includes(' in extras')) return 'optional';
  return groups.length > 0 ? 'dev' : undefined;
}

function entryOf(node: Node, defaults: readonly string[]): NamedEntry {
  const files = ['wheels', 'sdist', 'archive'].flatMap((kind) => oneOrMany(at(node, kind)));
  const nameOf = (one: Node): string => canonicalName(textOf(at(one, 'name')) ?? '');
  const fileNameOf = (one: Node): string =>
    textOf(at(one, 'name') ?? at(one, 'url') ?? at(one, 'path')) ?? '';
  return {
    name: nameOf(node),
    version: textOf(at(node, 'version')) ?? null,
    line: (at(node, 'name') ?? node).line,
    versionLine: versionLineOf(node),
    requires: itemsOf(at(node, 'dependencies')).map(nameOf),
    isLocal: at(node, 'directory') !== undefined,
    statedScope: scopeOf(textOf(at(node, 'marker')) ?? '', defaults),
    native: files.some((one) => /(?<!-any)\.whl$/.test(fileNameOf(one))),
    source: sourceOf(node),
    digests: digestsOf(
      files
        .flatMap((one) => entriesOf(at(one, 'hashes')))
        .map(([kind, hash]) => `${kind}:${textOf(hash) ?? ''}`),
    ),
  };
}

const pylock = textFormat<readonly NamedEntry[]>('pylock', PYLOCK, (text) => {
  const parsed = parseToml(text);
  if (!parsed.ok) return parsed;
  const version = at(parsed.value, 'lock-version');
  if (!version) return badShape('a pylock.toml');
  if (!/^1\.\d+$/.test(textOf(version) ?? '')) return unknownVersion('1.x', version.line);
  const defaults = textsOf(at(parsed.value, 'default-groups'));
  const entries = itemsOf(at(parsed.value, 'packages')).map((node) => entryOf(node, defaults));
  return entries.some(({ name }) => name === '') ? badShape('a whole pylock.toml') : ok(entries);
});

/** Only what every install of the project needs is sure to belong in its main lock. */
function isAlwaysNeeded(
  declared: Declared,
  project: Project & Partial<Pick<PythonProject, 'origins'>>,
): boolean {
  const isInPyproject = declared.file === fileIn(project.path, 'pyproject.toml');
  const wanted = project.origins?.get(declared);
  return isInPyproject && wanted?.condition === null && isOwnNeed(wanted);
}

async function findLocks(repository: Repository, projects: readonly Project[]): Promise<Lock[]> {
  const byFolder = new Map(projects.map((project) => [project.path, project]));
  return Array.from(await repository.readAll(pylock), ([file, entries]) => {
    const project = byFolder.get(folderOf(file));
    const isMain = file === fileIn(folderOf(file), 'pylock.toml');
    const lock = tieByName({
      file,
      format: pylock.id,
      scheme: 'pypi',
      entries,
      projects: project ? [project] : [],
    });
    return {
      ...lock,
      covers: (declared, owner) =>
        lock.find(declared, owner).length > 0 || (isMain && isAlwaysNeeded(declared, owner)),
    };
  });
}

export const reader: AddOnReader = { findLocks };
