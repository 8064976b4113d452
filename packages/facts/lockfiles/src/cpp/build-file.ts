import type { Manifest } from '../manifest';
import type { Scope } from '../model';

/** One file of a CMake or Meson build, which is part of the nearest project at or above it. */
export type BuildFile = Manifest & {
  readonly isProject: boolean;
  readonly hasTests: boolean;
  /** The folders that it adds to the build, as written. */
  readonly subfolders: readonly string[];
};

export function scopeOf(name: string, isRequired: boolean): Scope {
  if (
    /^(?:g(?:oogle)?(?:test|mock)(?:_main)?|catch2(?:-with-main)?|doctest|cmocka|(?:google)?benchmark|doxygen)$/.test(
      name,
    )
  )
    return 'dev';
  return isRequired ? 'runtime' : 'optional';
}

/** The version in a tag such as `v1.2.3` or `release-1.12.1`, or in an archive's name. A commit or a branch has none. */
export function versionIn(text: string | undefined): string | null {
  const name = text
    ?.slice(text.lastIndexOf('/') + 1)
    .replace(/\.(?:tar(?:\.\w+)?|tgz|zip|7z)$/, '');
  return (
    /^(?:[a-z][\w+-]{0,64}[-_])?v?(\d+(?:\.\d+)+(?:-(?:rc|alpha|beta)[.\d]*)?)$/i.exec(
      name ?? '',
    )?.[1] ?? null
  );
}
