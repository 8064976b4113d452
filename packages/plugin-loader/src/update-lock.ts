import type { Result } from '@codegenie/errors';
import { kindOf, realPathOf, writeFileAtomically } from '@codegenie/safe-fs';
import { checkExtends } from './discover';
import { renderLock } from './lock-file';
import type { PluginRejected } from './rejection';
import { inspectPlugins, type PluginStatus } from './verify-plugins';

/** The lock is meant to be committed and shared, and holds nothing private. */
export const SHARED_FILE_MODE = 0o644;

/** Locks the plugins as they are now, and gives how each stood before. No plugin's code runs. */
export async function updateLock(
  root: string,
  lockPath: string,
): Promise<Result<PluginStatus[], PluginRejected>> {
  const before = await inspectPlugins(root, lockPath);
  if (!before.ok) return before;
  const present = before.value.filter((plugin) => plugin.status !== 'missing');
  const sound = checkExtends(present.map(({ manifest }) => manifest));
  if (!sound.ok) return sound;
  if (kindOf(lockPath) === 'missing' || before.value.some(({ status }) => status !== 'locked')) {
    writeFileAtomically(
      realPathOf(lockPath) ?? lockPath,
      renderLock(new Map(present.map(({ name, digest }) => [name, digest]))),
      SHARED_FILE_MODE,
    );
  }
  return before;
}
