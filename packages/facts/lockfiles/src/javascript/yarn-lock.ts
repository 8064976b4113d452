import { err, ok, type Result } from '@codegenie/errors';
import {
  at,
  booleanOf,
  entriesOf,
  parseYamlDocuments,
  textOf,
  type Node,
} from '@codegenie/parsers';
import type { ReadProblem } from '@codegenie/probe-contract';
import { resolveIn } from '../folders';
import { badShape, textFormat, unknownVersion } from '../format';
import type { Source } from '../model';
import { digestsOf } from '../origin';
import { versionLineOf } from '../version-line';
import { LOCKS } from './files';
import type { Identity } from './lock-graph';
import { isForOnePlatform, usesAddonTool } from './native';
import { integrityOf, sourceOf } from './origin';
import { folderIn, parseSpecifier, splitName } from './specifier';
import { readAnyLayout, readExactLayout, type Block, type Pair } from './yarn-syntax';

export type YarnEntry = Identity & {
  /** Each name and range that resolves to it. */
  readonly descriptors: readonly Pair[];
  readonly needs: readonly Pair[];
  readonly canUse: readonly Pair[];
};

export type YarnLock = { readonly isBerry: boolean; readonly entries: readonly YarnEntry[] };

const NEWEST_BERRY = 10;

function fromBlock(block: Block): YarnEntry {
  const descriptors = block.descriptors.map(splitName);
  const [key, range] = descriptors[0] ?? ['', ''];
  const specifier = parseSpecifier(key, range);
  const name = specifier.kind === 'package' ? specifier.name : key;
  const source = sourceOf(name, block.version, block.resolved);
  // Before `integrity`, a tarball's SHA-1 followed its URL.
  const fragment = source?.kind === 'git' ? undefined : block.resolved?.split('#', 2)[1];
  return {
    name,
    source,
    digests: integrityOf(block.integrity) ?? digestsOf([fragment], 'sha1'),
    version: block.version ?? null,
    line: block.line,
    versionLine: block.versionLine ?? block.line,
    descriptors,
    needs: block.dependencies,
    canUse: block.optionalDependencies,
    native: usesAddonTool([...block.dependencies, ...block.optionalDependencies].map(([n]) => n)),
    ...(specifier.kind === 'folder' && { folder: specifier.path }),
  };
}

function readClassic(text: string): Result<YarnLock, ReadProblem> {
  const header = /^# yarn lockfile v(\d+)/m.exec(text)?.[1];
  if (header !== undefined && header !== '1') return unknownVersion("Yarn's 1 and Berry's");
  const reading = readExactLayout(text) ?? readAnyLayout(text);
  if ('badLine' in reading) {
    const message = 'the file is not a valid Yarn lockfile';
    return err({ code: 'BAD_SYNTAX', message, line: reading.badLine });
  }
  if (reading.blocks.length === 0 && header === undefined)
    return err({ code: 'EMPTY_FILE', message: 'the file is empty, or holds only comments' });
  const cut = reading.blocks.find(({ version }) => version === undefined);
  if (cut) return badShape('a whole lockfile: an entry has no version', cut.line);
  return ok({ isBerry: false, entries: reading.blocks.map(fromBlock) });
}

/** Berry binds a relative range to the package that wrote it, after a `::`. */
function unbound(range: string): string {
  return range.split('::', 1)[0] ?? '';
}

/** A `file:`, `link:` or `portal:` path starts at the workspace that its locator names. */
function berryFolder(source: string): string | undefined {
  if (source.startsWith('workspace:')) return source.slice('workspace:'.length);
  const path = folderIn(unbound(source).split('#', 1)[0] ?? '');
  if (path === undefined) return undefined;
  const from = /%40workspace%3A([^&]*)/.exec(source)?.[1]?.replaceAll('%2F', '/') ?? '.';
  return resolveIn(from, path) ?? path;
}

function isNative(entry: Node, dependencies: readonly Pair[]): boolean {
  const conditions = textOf(at(entry, 'conditions'))?.split(/[ ()&|]/) ?? [];
  const valuesOf = (field: string): string[] =>
    conditions.flatMap((one) => (one.startsWith(field) ? one.slice(field.length) : []));
  // Berry adds this dependency to whatever has a binding.gyp or runs node-gyp.
  const isBuilt = /^(?:npm:)?latest$/.test(textOf(at(entry, 'dependencies', 'node-gyp')) ?? '');
  return (
    isBuilt ||
    isForOnePlatform(valuesOf('os='), valuesOf('cpu=')) ||
    usesAddonTool(dependencies.map(([name]) => name))
  );
}

/** A registry is named only where its tarballs are not at the usual path. A patch has a second entry. */
function berrySource(name: string, source: string): Source | undefined {
  if (source.startsWith('patch:')) return undefined;
  const [, bound] = source.split('::', 2);
  const archive = bound && new URLSearchParams(bound).get('__archiveUrl');
  return sourceOf(name, unbound(source).slice('npm:'.length), archive || unbound(source));
}

/** It is of the zip in Yarn's cache, so it can be compared only with one of the same cache key. */
function berryDigests(checksum: string | undefined, cacheKey: string): string[] | undefined {
  const [, key = cacheKey, hex] = /^(?:(\w+)\/)?([\da-f]{32,128})$/.exec(checksum ?? '') ?? [];
  return hex === undefined ? undefined : [`yarn-${key}:${hex}`];
}

function fromBerry(key: string, entry: Node, cacheKey: string): YarnEntry {
  const [name, source] = splitName(textOf(at(entry, 'resolution')) ?? '');
  const folder = berryFolder(source);
  const all = entriesOf(at(entry, 'dependencies')).map(([dependency, range]): Pair => [
    dependency,
    textOf(range) ?? '',
  ]);
  const isOptional = ([dependency]: Pair): boolean =>
    booleanOf(at(entry, 'dependenciesMeta', dependency, 'optional')) === true;
  return {
    name,
    version: textOf(at(entry, 'version')) ?? null,
    line: entry.line,
    versionLine: versionLineOf(entry),
    descriptors: key.split(',').map((descriptor) => splitName(unbound(descriptor.trim()))),
    needs: all.filter((pair) => !isOptional(pair)),
    canUse: all.filter(isOptional),
    native: isNative(entry, all),
    source: folder === undefined ? berrySource(name, source) : undefined,
    digests: berryDigests(textOf(at(entry, 'checksum')), cacheKey),
    ...(folder !== undefined && { folder }),
  };
}

function readBerry(text: string): Result<YarnLock, ReadProblem> {
  const parsed = parseYamlDocuments(text);
  if (!parsed.ok) return parsed;
  const [root] = parsed.value;
  const version = at(root, '__metadata', 'version');
  if (!(Number(textOf(version)) <= NEWEST_BERRY))
    return unknownVersion(`Yarn's 1 and Berry's up to ${NEWEST_BERRY}`, version?.line);
  const cacheKey = textOf(at(root, '__metadata', 'cacheKey')) ?? '';
  const entries = entriesOf(root).flatMap(([key, entry]) =>
    key === '__metadata' ? [] : fromBerry(key, entry, cacheKey),
  );
  const cut = entries.find(({ name }) => name === '');
  if (cut) return badShape('a whole lockfile: an entry has no resolution', cut.line);
  return entries.some(({ folder }) => folder === '.')
    ? ok({ isBerry: true, entries })
    : badShape('a whole lockfile: the project itself has no entry');
}

export const yarnLock = textFormat<YarnLock>('yarn-lock', LOCKS['yarn-lock'], (text) =>
  /^["']?__metadata["']?:/m.test(text) ? readBerry(text) : readClassic(text),
);
