import type { Result } from '@codegenie/errors';
import { kindOf, realPathOf } from '@codegenie/safe-fs';
import { checkExtends } from './discover';
import { renderLock } from './lock-file';
import type { PluginRejected } from './rejection';
import { inspectPlugins, type PluginStatus } from './verify-plugins';
import { writeShared } from './write-shared';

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
    writeShared(
      realPathOf(lockPath) ?? lockPath,
      renderLock(new Map(present.map(({ name, digest }) => [name, digest]))),
    );
  }
  return before;
}
