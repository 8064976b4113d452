// Which files the readers want, without loading any of them: a cached run needs only this.
import { ECOSYSTEMS } from './ecosystems';

/** Globs of the files that `findProjects` reads. */
export const MANIFEST_FILES: readonly string[] = ECOSYSTEMS.flatMap(({ files }) =>
  Object.values(files.manifests).flat(),
);

/** Globs of the files that `findPackages` reads as well. `findProjects` needs only their names. */
export const LOCK_FILES: readonly string[] = ECOSYSTEMS.flatMap(({ files }) =>
  Object.values(files.locks).flat(),
);

/** Globs of the files that matter only by being there. */
export const MARKER_FILES: readonly string[] = ECOSYSTEMS.flatMap(({ files }) => files.markers);
