import { err, ok } from '@codegenie/errors';
import { at, itemsOf, keysOf, oneOrMany, parseToml, textOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat, unknownVersion } from '../format';
import { MOST_VERSIONS, positionsBy } from '../local-entries';
import type { Origin, Source } from '../model';
import { digestsOf, gitSource, registrySource } from '../origin';
import { versionLineOf } from '../version-line';
import { LOCKS } from './files';

export type Located = Pick<Origin, 'source'> & {
  readonly name: string;
  readonly isLocal: boolean;
  /** The branch, tag or revision that the manifest asked a Git repository for. */
  readonly reference: string | undefined;
};

export type LockedCrate = Origin &
  Located & {
    readonly version: string;
    readonly line: number;
    readonly versionLine: number;
    readonly dependsOn: readonly number[];
  };

export type CargoLock = {
  readonly crates: readonly LockedCrate[];
  /** The patches that Cargo found no use for. */
  readonly unused: readonly Located[];
};

/** An entry is referred to by its name, with as much of its version and source as tells it from the others. */
function resolverOf(entries: readonly Node[]): (reference: string) => number {
  const byName = positionsBy(entries, (entry) => textOf(at(entry, 'name')) ?? '');
  const fieldOf = (index: number, key: string): string => textOf(at(entries[index], key)) ?? '';
  return (reference) => {
    if (!reference.includes(' ')) return byName.get(reference)?.[0] ?? -1;
    const [name = '', version, source = '()'] = reference.split(' ');
    const wanted = source.slice(1, -1).split('#')[0];
    const candidates = (byName.get(name) ?? [])
      .slice(0, MOST_VERSIONS)
      .filter((index) => fieldOf(index, 'version') === version);
    const exact = candidates.find((index) => fieldOf(index, 'source').split('#')[0] === wanted);
    return exact ?? candidates[0] ?? -1;
  };
}

const CRATES_IO = 'registry+https://github.com/rust-lang/crates.io-index';

function sourceOf(written: string): Source | undefined {
  if (written === CRATES_IO) return undefined;
  if (written.startsWith('git+')) return gitSource(written);
  return registrySource(written.replace(/^(?:registry|sparse)\+/, ''), ['index.crates.io']);
}

function referenceOf(source: string): string | undefined {
  const query = /^git\+[^?]*\?([^#]*)/.exec(source)?.[1];
  return query && [...new URLSearchParams(query).values()][0];
}

function locate(entry: Node): Located {
  const source = textOf(at(entry, 'source')) ?? '';
  return {
    name: textOf(at(entry, 'name')) ?? '',
    isLocal: !at(entry, 'source'),
    source: sourceOf(source),
    reference: referenceOf(source),
  };
}

export const cargoLock = textFormat<CargoLock>('cargo', LOCKS.cargo, (text) => {
  const parsed = parseToml(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  if (keysOf(root).length === 0) return err({ code: 'EMPTY_FILE', message: 'the file is empty' });
  // Versions 1 and 2 do not name themselves.
  const version = at(root, 'version');
  if (version && !/^[1-4]$/.test(textOf(version) ?? ''))
    return unknownVersion('1 to 4', version.line);
  const entries = [...oneOrMany(at(root, 'root')), ...oneOrMany(at(root, 'package'))];
  if (entries.length === 0) return badShape('a Cargo lock: it lists no package');
  const resolve = resolverOf(entries);
  const crates: LockedCrate[] = [];
  for (const entry of entries) {
    const name = at(entry, 'name');
    const locked = textOf(at(entry, 'version'));
    const dependsOn = itemsOf(at(entry, 'dependencies')).map((item) => resolve(textOf(item) ?? ''));
    // A lock that was cut between two entries is still valid TOML, but refers to what it lost.
    if (!name || locked === undefined || dependsOn.includes(-1))
      return badShape('a whole Cargo lock', entry.line);
    const source = textOf(at(entry, 'source')) ?? '';
    // Version 1 keeps the checksums in a table of their own.
    const checksum =
      at(entry, 'checksum') ??
      at(root, 'metadata', `checksum ${textOf(name) ?? ''} ${locked} (${source})`);
    crates.push({
      version: locked,
      line: name.line,
      versionLine: versionLineOf(entry),
      digests: digestsOf([textOf(checksum)], 'sha256'),
      dependsOn,
      ...locate(entry),
    });
  }
  return ok({ crates, unused: oneOrMany(at(root, 'patch', 'unused')).map(locate) });
});
