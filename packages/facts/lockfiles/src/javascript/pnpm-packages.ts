import { at, booleanOf, entriesOf, keysOf, textOf, type Node } from '@codegenie/parsers';
import type { Scope } from '../model';
import { gitSource } from '../origin';
import { versionLineOf } from '../version-line';
import type { Entry, Identity } from './lock-graph';
import { hasOnePlatform, usesAddonTool } from './native';
import { integrityOf, sourceOf } from './origin';
import { splitName } from './specifier';

export interface PnpmPackages {
  readonly entries: readonly Entry[];
  /** The position of what a dependency's `version` refers to. */
  readonly find: (name: string, reference: string) => number | undefined;
  /** The line of a needed dependency that has no entry. */
  readonly gap: number | undefined;
}

function withoutPeers(key: string): string {
  const start = key.endsWith(')') ? key.indexOf('(') : -1;
  return start < 0 ? key : key.slice(0, start);
}

/** Keys are `/name/1.0.0_peers` in version 5, `/name@1.0.0(peers)` in 6, and lose the slash in 9. */
function splitKey(key: string, major: number): [name: string, version: string] {
  const path = major < 7 ? key.slice(key.indexOf('/') + 1) : key;
  if (major > 5) return splitName(withoutPeers(path));
  const slash = path.indexOf('/', path.startsWith('@') ? path.indexOf('/') + 1 : 0);
  return [path.slice(0, slash), path.slice(slash + 1).split('_', 1)[0] ?? ''];
}

/** Before version 9 `dev` is true for development only, and absent where it is both. */
function scopeOf(details: Node): Scope {
  if (booleanOf(at(details, 'dev'))) return 'dev';
  return booleanOf(at(details, 'optional')) ? 'optional' : 'runtime';
}

function identify(key: string, details: Node, major: number): Identity {
  const [keyed, source] = splitKey(key, major);
  // A runtime that pnpm downloads is locked like a package, but is none.
  const folder = source.startsWith('runtime:')
    ? source
    : textOf(at(details, 'resolution', 'directory'));
  const name = textOf(at(details, 'name')) ?? keyed;
  const version = textOf(at(details, 'version')) ?? (/^\d/.test(source) ? source : null);
  const resolution = at(details, 'resolution');
  const repository = textOf(at(resolution, 'repo'));
  return {
    name,
    version,
    source: repository
      ? gitSource(repository, textOf(at(resolution, 'commit')))
      : sourceOf(name, version, textOf(at(resolution, 'tarball'))),
    digests: integrityOf(textOf(at(resolution, 'integrity'))),
    // Version 9 no longer records it.
    hasInstallScript: major < 7 ? booleanOf(at(details, 'requiresBuild')) === true : undefined,
    line: details.line,
    versionLine: versionLineOf(details),
    ...(major < 7 && { scope: scopeOf(details) }),
    ...(folder !== undefined && { folder }),
  };
}

/** One entry for each set of peers that a package is resolved with. Positions count from `first`. */
export function packagesIn(document: Node, major: number, first: number): PnpmPackages {
  const packages = at(document, 'packages');
  const snapshots = entriesOf(major < 7 ? packages : at(document, 'snapshots'));
  const positions = new Map(snapshots.map(([key], index) => [key, first + index]));
  const before = major < 7 ? '/' : '';
  const between = major < 6 ? '/' : '@';
  // An alias, and anything that is not from the registry, refers to a whole key.
  const find = (name: string, reference: string): number | undefined =>
    positions.get(before + name + between + reference) ?? positions.get(reference);
  let gap: number | undefined;

  function edges(snapshot: Node, section: string): number[] {
    const indexes: number[] = [];
    for (const [name, value] of entriesOf(at(snapshot, section))) {
      const reference = textOf(value);
      if (reference === undefined || reference.startsWith('link:')) continue;
      const index = find(name, reference);
      if (index !== undefined) indexes.push(index);
      else if (section === 'dependencies') gap ??= value.line;
    }
    return indexes;
  }

  const entries = snapshots.map(([key, snapshot]) => {
    const details = (major < 7 ? undefined : at(packages, withoutPeers(key))) ?? snapshot;
    const usesTool = (section: string): boolean => usesAddonTool(keysOf(at(snapshot, section)));
    return {
      native:
        hasOnePlatform(details) || usesTool('dependencies') || usesTool('optionalDependencies'),
      dependsOn: edges(snapshot, 'dependencies'),
      optionallyDependsOn: edges(snapshot, 'optionalDependencies'),
      ...identify(key, details, major),
    };
  });
  return { entries, find, gap };
}
