import { ok } from '@codegenie/errors';
import {
  at,
  booleanOf,
  entriesOf,
  keysOf,
  oneOrMany,
  parseJson,
  textOf,
  type Node,
} from '@codegenie/parsers';
import { pinnedVersion } from '@codegenie/versions';
import { badShape, textFormat, unknownVersion } from '../format';
import type { Scope } from '../model';
import { versionLineOf } from '../version-line';
import { LOCKS } from './files';
import { hasOnePlatform, usesAddonTool } from './native';
import { integrityOf, sourceOf } from './origin';
import { folderIn, splitName } from './specifier';
import type { TreeEntry } from './tree';

const MODULES = 'node_modules/';

function scopeOf(entry: Node): { scope?: Scope } {
  const is = (flag: string): boolean => booleanOf(at(entry, flag)) === true;
  if (is('extraneous')) return {};
  if (is('dev')) return { scope: 'dev' };
  return { scope: is('optional') || is('devOptional') ? 'optional' : 'runtime' };
}

/** Old packages give an object, or a list of licences to choose from. */
function licenseOf(entry: Node): { license?: string } {
  const names = oneOrMany(at(entry, 'license')).flatMap(
    (one) => textOf(at(one, 'type') ?? one) || [],
  );
  return names.length === 0 ? {} : { license: names.join(' OR ') };
}

/** What comes inside a package's tarball, or by its own shrinkwrap, is beyond the reach of overrides. */
function bringsOwnTree(entry: Node): boolean {
  return ['inBundle', 'bundleDependencies', 'hasShrinkwrap'].some((key) => at(entry, key));
}

/** Versions 2 and 3 list every folder of the tree by its path. */
function fromPackages(path: string, entry: Node): TreeEntry | [] {
  const nameAt = `/${path}`.lastIndexOf(`/${MODULES}`);
  const version = textOf(at(entry, 'version'));
  const resolved = textOf(at(entry, 'resolved'));
  const target = booleanOf(at(entry, 'link')) ? (resolved ?? '') : folderIn(resolved ?? '');
  const folder = nameAt < 0 ? path : target;
  // npm leaves an empty stub where an optional package failed to load.
  if (folder === undefined && version === undefined && resolved === undefined) return [];
  const peers = keysOf(at(entry, 'peerDependencies'));
  const isOptional = (name: string): boolean =>
    booleanOf(at(entry, 'peerDependenciesMeta', name, 'optional')) === true;
  const needs = keysOf(at(entry, 'dependencies'));
  const optional = keysOf(at(entry, 'optionalDependencies'));
  const installed = [...needs, ...optional];
  const name = textOf(at(entry, 'name')) ?? path.slice(nameAt < 0 ? 0 : nameAt + MODULES.length);
  return {
    path: path || '.',
    name,
    version: version ?? null,
    line: entry.line,
    versionLine: versionLineOf(entry),
    needs: [...needs, ...peers.filter((name) => !isOptional(name))],
    canUse: [...optional, ...peers.filter(isOptional)],
    overridable: bringsOwnTree(entry) ? [] : installed,
    native: hasOnePlatform(entry) || usesAddonTool(installed),
    source: sourceOf(name, version, resolved),
    digests: integrityOf(textOf(at(entry, 'integrity'))),
    hasInstallScript: booleanOf(at(entry, 'hasInstallScript')) === true,
    ...scopeOf(entry),
    ...licenseOf(entry),
    ...(folder !== undefined && { folder: folder || '.' }),
  };
}

/** Version 1 nests its entries, and puts an alias, a path or a URL in place of the version. */
function fromDependencies(parent: Node, above: string): TreeEntry[] {
  return entriesOf(at(parent, 'dependencies')).flatMap(([key, entry]) => {
    if (entry.kind !== 'map') return [];
    const written = textOf(at(entry, 'version')) ?? '';
    const [name, version] = written.startsWith('npm:')
      ? splitName(written.slice('npm:'.length))
      : [key, written];
    const path = above + MODULES + key;
    const folder = folderIn(written);
    const needs = keysOf(at(entry, 'requires'));
    const own = {
      path,
      name,
      version: pinnedVersion('npm', version),
      line: entry.line,
      versionLine: versionLineOf(entry),
      needs,
      canUse: [],
      native: usesAddonTool(needs),
      source: sourceOf(name, version, textOf(at(entry, 'resolved')) ?? version),
      digests: integrityOf(textOf(at(entry, 'integrity'))),
      ...scopeOf(entry),
      ...(folder !== undefined && { folder }),
    };
    return [own, ...fromDependencies(entry, `${path}/`)];
  });
}

export const packageLock = textFormat<TreeEntry[]>(
  'package-lock',
  LOCKS['package-lock'],
  (text) => {
    const parsed = parseJson(text);
    if (!parsed.ok) return parsed;
    const root = parsed.value;
    const version = at(root, 'lockfileVersion');
    const packages = at(root, 'packages');
    if (version && !/^[123]$/.test(textOf(version) ?? ''))
      return unknownVersion('1, 2 and 3', version.line);
    if (packages?.kind === 'map')
      return ok(entriesOf(packages).flatMap(([path, entry]) => fromPackages(path, entry)));
    // A shrinkwrap from before npm 5 has no version.
    return textOf(version) === '1' || at(root, 'dependencies')?.kind === 'map'
      ? ok(fromDependencies(root, ''))
      : badShape('an npm lockfile');
  },
);
