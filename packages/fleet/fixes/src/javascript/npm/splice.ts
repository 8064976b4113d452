// npm has no command that moves one copy to one version: `npm update` takes the newest, and a
// passing override rebuilds much of the tree. So the entry is replaced with the registry's, and npm
// then adds what that needs and drops what it does not.
import { CodegenieError } from '@codegenie/errors';
import type { Move } from '../../recipe';
import { integrityIn, requiredIn, type Manifest, type NpmRegistry } from '../registry/client';
import { allows, splitAlias } from '../specifiers';
import {
  keyAt,
  MODULES,
  rangesFor,
  type Entry,
  type Lock,
  type Packages,
  type Ranges,
} from './tree';

/** What describes the entry's place in the tree, and not its package. */
const KEPT = ['name', 'dev', 'optional', 'devOptional', 'peer'];
const COPIED = [
  'optionalDependencies',
  'peerDependencies',
  'peerDependenciesMeta',
  'engines',
  'os',
  'cpu',
  'libc',
  'deprecated',
  'bundleDependencies',
];
const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall'];

function binOf(name: string, bin: unknown): Ranges | undefined {
  const all =
    typeof bin === 'string' ? { [name.replace(/.*\//, '')]: bin } : (bin as Ranges | undefined);
  return (
    all &&
    Object.fromEntries(
      Object.entries(all).map(([command, path]) => [command, path.replace(/^\.\//, '')]),
    )
  );
}

function entryFor(old: Entry, { name, to }: Move, manifest: Manifest): Entry {
  const { scripts, funding, license } = manifest;
  const hasScript =
    manifest.hasInstallScript === true ||
    INSTALL_SCRIPTS.some((one) => Object.hasOwn(scripts ?? {}, one));
  return {
    ...Object.fromEntries([
      ...KEPT.map((key) => [key, old[key]] as const),
      ...COPIED.map((key) => [key, manifest[key]] as const),
    ]),
    version: to,
    resolved: old.resolved && manifest.dist.tarball,
    integrity: integrityIn(manifest),
    dependencies: requiredIn(manifest),
    bin: binOf(name, manifest.bin),
    funding: typeof funding === 'string' ? { url: funding } : funding,
    license: old.license === undefined ? undefined : license,
    hasInstallScript: hasScript || undefined,
  };
}

function refuseBundled(path: string, { name, from }: Move): never {
  const owner = path.split(`/${MODULES}`).at(-2)?.replace(MODULES, '') ?? 'another package';
  throw new CodegenieError(
    'SETUP_NEEDED',
    `${name} ${from} is bundled inside ${owner}`,
    `upgrade ${owner}`,
  );
}

async function splicePackages(
  packages: Packages,
  moves: readonly Move[],
  registry: NpmRegistry,
): Promise<void> {
  const done = new Set<string>();
  // Parents come first among the moves, so the ranges that a copy has to meet are their new ones.
  for (const { name, from } of moves) {
    const choices = moves.filter((move) => move.name === name && move.from === from);
    for (const [path, entry] of Object.entries(packages)) {
      const isCopy = path.includes(MODULES) && (entry.name ?? keyAt(path)) === name;
      if (!isCopy || entry.version !== from || done.has(path)) continue;
      const ranges = rangesFor(packages, path);
      const met = ({ to }: Move): number => ranges.filter((range) => allows(range, to)).length;
      const move = choices.reduce((best, one) => (met(one) > met(best) ? one : best));
      if (entry.inBundle === true) refuseBundled(path, move);
      packages[path] = entryFor(entry, move, await registry.manifestOf(name, move.to));
      done.add(path);
    }
  }
}

/** Version 1 nests its entries, and npm fills in the rest of each from the registry. */
async function spliceNested(
  { dependencies = {} }: Lock,
  moves: readonly Move[],
  registry: NpmRegistry,
): Promise<void> {
  for (const [key, entry] of Object.entries(dependencies as Packages)) {
    const { prefix, name = key, range: version } = splitAlias(entry.version ?? '');
    const move = moves.find((one) => one.name === name && one.from === version);
    if (move) {
      const manifest = await registry.manifestOf(name, move.to);
      const { resolved, integrity } = entryFor(entry, move, manifest);
      const requires = { ...manifest.dependencies, ...manifest.optionalDependencies };
      Object.assign(entry, { version: prefix + move.to, resolved, integrity, requires });
    }
    await spliceNested(entry, moves, registry);
  }
}

/** Changes `lock` in place. */
export function splice(lock: Lock, moves: readonly Move[], registry: NpmRegistry): Promise<void> {
  return lock.packages
    ? splicePackages(lock.packages, moves, registry)
    : spliceNested(lock, moves, registry);
}
