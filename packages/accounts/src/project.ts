import { isClone, originOf, remoteOf } from '@codegenie/remotes';
import { realPathOf } from '@codegenie/safe-fs';
import { dirname, resolve } from 'node:path';

/** What rules are matched against. */
export interface Project {
  /** A real path. Undefined for a repository that has no clone. */
  readonly folder: string | undefined;
  /** The top of the clone that `folder` is in, if it is in one. */
  readonly root: string | undefined;
  /** `host/owner/name`, in lower case. */
  readonly remote: string | undefined;
}

export function remoteNameOf(url: string): string | undefined {
  const remote = remoteOf(url);
  return remote && `${remote.host}/${remote.path}`.toLowerCase();
}

function rootOf(folder: string): string | undefined {
  if (isClone(folder)) return folder;
  return folder === dirname(folder) ? undefined : rootOf(dirname(folder));
}

/** It starts no process, since a launcher waits for it. */
export function projectAt(path: string): Project {
  const folder = realPathOf(path) ?? resolve(path);
  const root = rootOf(folder);
  return { folder, root, remote: root && remoteNameOf(originOf(root)?.url ?? '') };
}
