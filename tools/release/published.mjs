import { join } from 'node:path';
import { workspacesIn } from '../fence/workspaces.mjs';

/** The packages and apps that a release holds, each with its absolute folder. */
export function publishedIn(root) {
  return workspacesIn(root)
    .filter(({ manifest }) => !manifest.private)
    .map(({ folder, manifest }) => ({ folder: join(root, folder), manifest }));
}
