import { createProjectGraphAsync, readCachedProjectGraph } from '@nx/devkit';

/**
 * The workspace's projects. Nx's lint rules read the cached project graph and pass everything when
 * there is none, so it is refreshed and read back here: ESLint cannot start without it.
 */
export async function loadProjects() {
  // Plugin workers would keep ESLint's process alive.
  process.env.NX_ISOLATE_PLUGINS ??= 'false';
  await createProjectGraphAsync();
  return Object.values(readCachedProjectGraph().nodes).map(({ data }) => ({
    root: data.root,
    tags: data.tags ?? [],
  }));
}
