import { compareKeys, releaseKey, type Dialect, type Key } from '../dialect';

const VERSION =
  /^v?(\d+(?:\.\d+){0,3})(?:[._-]?(stable|beta|b|rc|alpha|a|patch|pl|p)((?:[.-]?\d+)*))?([.-]?dev)?(?:\+\S+)?$/;
/** By their first letters: dev, alpha, beta, RC, stable, patch. */
const STABILITIES = 'dabrsp';

/** A branch, such as `dev-main` or `2.x-dev`, has no place in the order. */
function parse(text: string): Key | undefined {
  const [, release, word, counter = '', dev] = VERSION.exec(text.toLowerCase()) ?? [];
  if (release === undefined) return undefined;
  const stability = STABILITIES.indexOf((word ?? (dev ? 'dev' : 'stable')).charAt(0));
  return [releaseKey(release), stability, (counter.match(/\d+/g) ?? []).map(Number), dev ? 0 : 1];
}

export const composer: Dialect<Key> = {
  parse,
  compare: compareKeys,
  earliest: '-dev',
  floorTakesPrereleases: 'always',
  pessimistic: ['~', '~>', '~='],
};
