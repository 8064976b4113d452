// Which files the readers want, without loading any of them: a cached run needs only this.
import * as dotnet from './dotnet/files';
import * as go from './go/files';
import * as javascript from './javascript/files';
import * as jvm from './jvm/files';
import * as php from './php/files';
import * as python from './python/files';
import * as ruby from './ruby/files';
import * as rust from './rust/files';

const ALL = [dotnet, go, javascript, jvm, php, python, ruby, rust];

/** Globs of the files that `findProjects` reads. */
export const MANIFEST_FILES: readonly string[] = ALL.flatMap(({ MANIFESTS }) =>
  Object.values<readonly string[]>(MANIFESTS).flat(),
);

/** Globs of the files that `findPackages` reads as well. `findProjects` needs only their names. */
export const LOCK_FILES: readonly string[] = ALL.flatMap(({ LOCKS }) =>
  Object.values<readonly string[]>(LOCKS).flat(),
);

/** Globs of the files that matter only by being there. */
export const MARKER_FILES: readonly string[] = ALL.flatMap(({ MARKERS }) => MARKERS);
