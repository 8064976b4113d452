import { compareKeys, numberOrText, releaseKey, type Dialect, type Key } from '../dialect';

const VERSION = /^v?(\d+(?:\.\d+){0,3})(?:-([\da-z-]+(?:\.[\da-z-]+)*))?(?:\+[\da-z.-]+)?$/i;

function parse(text: string): Key | undefined {
  const [, release, prerelease] = VERSION.exec(text) ?? [];
  if (release === undefined) return undefined;
  const stage = prerelease === undefined ? [1] : [0, ...prerelease.split('.').map(numberOrText)];
  return [releaseKey(release), stage];
}

/** Go's too: a pseudo-version is a prerelease, built to sort just after the tag that it follows. */
export const semver: Dialect<Key> = {
  parse,
  compare: compareKeys,
  earliest: '-0',
  wholeAt: 3,
  pessimistic: ['~='],
};

export const npm: Dialect<Key> = { ...semver, floorTakesPrereleases: 'partial' };

export const cargo: Dialect<Key> = { ...semver, bare: '^' };

/** It has a fourth number, ignores case, and takes `1.2` for `1.2.0`. */
export const nuget: Dialect<Key> = {
  ...semver,
  parse: (text) => parse(text.toLowerCase()),
  wholeAt: undefined,
};
