import { err, messageOf, ok, type Result } from '@codegenie/errors';
import { compareText } from '@codegenie/probe-contract';
import { checkExtends, discoverPlugins, type DiscoveredPlugin } from './discover';
import { readLock } from './lock-file';
import type { Manifest } from './manifest';
import type { PluginRejected } from './rejection';
import { computePluginTreeDigest } from './tree-digest';
import { treeDigestVerifier, type PluginVerifier } from './verifier';

export type VerifiedPlugin = DiscoveredPlugin & { readonly digest: string };

export type PluginStatus = { readonly name: string } & (
  | { readonly status: 'locked' | 'unlocked'; readonly manifest: Manifest; readonly digest: string }
  | {
      readonly status: 'changed';
      readonly manifest: Manifest;
      readonly digest: string;
      readonly lockedDigest: string;
    }
  | { readonly status: 'missing'; readonly lockedDigest: string }
);

async function verifiedDigest(
  { name, folder }: DiscoveredPlugin,
  expected: string,
  verifier: PluginVerifier,
): Promise<Result<string, PluginRejected>> {
  if (verifier === treeDigestVerifier) return treeDigestVerifier.verify(folder, expected);
  try {
    const verdict = await verifier.verify(folder, expected);
    // Whatever another verifier goes by, cache keys need the digest of the bytes that are there.
    return verdict.ok ? computePluginTreeDigest(folder) : verdict;
  } catch (error) {
    return err({
      kind: 'UnreadablePlugin',
      plugin: name,
      file: name,
      reason: `could not be verified: ${messageOf(error)}`,
    });
  }
}

/** Checks every plugin against the lock, and stops at the first rejection. No plugin's code runs. */
export async function verifyPlugins(
  root: string,
  lockPath: string,
  verifier: PluginVerifier = treeDigestVerifier,
): Promise<Result<readonly VerifiedPlugin[], PluginRejected>> {
  const lock = readLock(lockPath);
  if (!lock.ok) return lock;
  const found = await discoverPlugins(root);
  if (!found.ok) return found;
  const gone = [...lock.value.keys()].find(
    (name) => !found.value.some((plugin) => plugin.name === name),
  );
  if (gone !== undefined) return err({ kind: 'MissingPluginDirectory', plugin: gone });
  const verified: VerifiedPlugin[] = [];
  for (const plugin of found.value) {
    const expected = lock.value.get(plugin.name);
    if (expected === undefined) return err({ kind: 'UnlockedPlugin', plugin: plugin.name });
    const digest = await verifiedDigest(plugin, expected, verifier);
    if (!digest.ok) return digest;
    verified.push({ ...plugin, digest: digest.value });
  }
  return checkExtends(verified);
}

/** How each plugin, and each name in the lock, stands. No plugin's code runs. */
export async function inspectPlugins(
  root: string,
  lockPath: string,
): Promise<Result<PluginStatus[], PluginRejected>> {
  const lock = readLock(lockPath);
  if (!lock.ok) return lock;
  const found = await discoverPlugins(root);
  if (!found.ok) return found;
  const statuses = new Map<string, PluginStatus>();
  for (const [name, lockedDigest] of lock.value)
    statuses.set(name, { name, status: 'missing', lockedDigest });
  for (const { folder, ...manifest } of found.value) {
    const digest = computePluginTreeDigest(folder);
    if (!digest.ok) return digest;
    const present = { name: manifest.name, manifest, digest: digest.value };
    const lockedDigest = lock.value.get(manifest.name);
    if (lockedDigest === undefined) statuses.set(manifest.name, { ...present, status: 'unlocked' });
    else
      statuses.set(
        manifest.name,
        lockedDigest === digest.value
          ? { ...present, status: 'locked' }
          : { ...present, status: 'changed', lockedDigest },
      );
  }
  return ok([...statuses.values()].sort((a, b) => compareText(a.name, b.name)));
}
