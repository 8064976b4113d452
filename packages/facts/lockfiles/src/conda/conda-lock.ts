import { ok } from '@codegenie/errors';
import { at, itemsOf, keysOf, parseYaml, textOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat, unknownVersion } from '../format';
import type { Scope } from '../model';
import type { NamedEntry } from '../named-lock';
import { digestsOf, registrySource } from '../origin';
import { versionLineOf } from '../version-line';
import type { Repository } from '../repository';
import { LOCKS } from './files';

/** Each has one entry for each platform. */
export type CondaLock = {
  readonly conda: readonly NamedEntry[];
  readonly pip: readonly NamedEntry[];
};

const PUBLIC_CHANNEL =
  /^https:\/\/(?:repo\.anaconda\.com|conda\.anaconda\.org\/conda-forge|files\.pythonhosted\.org)\//;

function scopeOf(category = 'main'): Scope {
  if (category === 'main') return 'runtime';
  return /^(?:dev|test|docs|lint)/.test(category) ? 'dev' : 'optional';
}

function entryOf(node: Node): NamedEntry {
  const field = (...keys: string[]): string | undefined => textOf(at(node, ...keys));
  const url = field('url') ?? '';
  return {
    name: field('name')?.toLowerCase() ?? '',
    version: field('version') ?? null,
    line: (at(node, 'name') ?? node).line,
    versionLine: versionLineOf(node),
    requires: keysOf(at(node, 'dependencies')),
    scope: scopeOf(field('category')),
    native: field('manager') === 'conda' ? !url.includes('/noarch/') : /(?<!-any)\.whl$/.test(url),
    // A channel's address is that of a package, without the platform and the file.
    source: PUBLIC_CHANNEL.test(url)
      ? undefined
      : registrySource(url.split('/').slice(0, -2).join('/'), []),
    digests:
      digestsOf([field('hash', 'sha256')], 'sha256') ?? digestsOf([field('hash', 'md5')], 'md5'),
  };
}

/** Null for a CI workflow that is named after the tool. */
export const condaLock = textFormat<CondaLock | null>('conda-lock', LOCKS['conda-lock'], (text) => {
  if (/^jobs:/m.test(text)) return ok(null);
  const parsed = parseYaml(text);
  if (!parsed.ok) return parsed;
  const version = at(parsed.value, 'version');
  if (version && textOf(version) !== '1') return unknownVersion('1', version.line);
  const list = at(parsed.value, 'package');
  if (
    list?.kind !== 'list' ||
    list.items.some((node) => !textOf(at(node, 'name')) || !at(node, 'url'))
  )
    return badShape('a whole conda-lock file');
  const managedBy = (manager: string): NamedEntry[] =>
    itemsOf(list)
      .filter((node) => textOf(at(node, 'manager')) === manager)
      .map(entryOf);
  return ok({ conda: managedBy('conda'), pip: managedBy('pip') });
});

/** The locks that have packages of one manager. */
export async function locksOf(
  repository: Repository,
  manager: keyof CondaLock,
): Promise<{ file: string; entries: readonly NamedEntry[] }[]> {
  const locks = [...(await repository.readAll(condaLock))];
  return locks.flatMap(([file, lock]) =>
    lock?.[manager].length ? { file, entries: lock[manager] } : [],
  );
}
