// The versions of C and C++ libraries, as Conan, vcpkg and Bazel take them: any number of parts,
// which may hold letters, as in `1.1.1w` and `8.8.0.bcr.1`.
import { compareKeys, numberOrText, type Dialect, type Key } from '../dialect';

const VERSION = /^v?(\d\w*(?:\.\w+)*)(?:-([\w.-]+))?(?:[+#]([\w.-]+))?$/;

function releaseOf(text: string): Key[] {
  const parts = text.split('.');
  return parts
    .slice(0, parts.findLastIndex((part) => !/^0+$/.test(part)) + 1)
    .map((part) => (part.match(/\d+|\D+/g) ?? []).map(numberOrText));
}

function parse(text: string): Key | undefined {
  const [, release, prerelease, build] = VERSION.exec(text) ?? [];
  if (release === undefined) return undefined;
  const stage = prerelease === undefined ? [1] : [0, ...prerelease.split('.').map(numberOrText)];
  return [releaseOf(release), stage, build?.split('.').map(numberOrText) ?? []];
}

const dotted: Dialect<Key> = {
  parse,
  compare: compareKeys,
  earliest: '-0',
  pessimistic: ['~=', '~>'],
};

/** To Bazel, vcpkg and CMake's `find_package`, a declared version is a minimum. */
export const minimum: Dialect<Key> = { ...dotted, bare: '>=' };

/** A range is in square brackets, and may end with options: `[>=1.2 <2, include_prerelease]`. */
export const conan: Dialect<Key> = {
  ...dotted,
  rewrite: (range) => /^\[([^,]*)(?:,\s*[a-z][^,]*)*\]$/.exec(range)?.[1] ?? range,
};
