import { compareKeys, numberOrText, releaseKey, type Dialect, type Key } from '../dialect';

const VERSION = new RegExp(
  [
    String.raw`^v?(?:(?<epoch>\d+)!)?(?<release>\d+(?:\.\d+)*)`,
    String.raw`(?:[-_.]?(?<phase>alpha|a|beta|b|preview|pre|c|rc)[-_.]?(?<pre>\d*))?`,
    String.raw`(?:-(?<barePost>\d+)|[-_.]?(?:post|rev|r)[-_.]?(?<post>\d*))?`,
    String.raw`(?:[-_.]?dev[-_.]?(?<dev>\d*))?`,
    String.raw`(?:\+(?<local>[a-z\d]+(?:[-_.][a-z\d]+)*))?$`,
  ].join(''),
);

interface Version {
  readonly published: Key;
  readonly local: readonly Key[];
}

function phaseRank(phase: string): number {
  if (phase.startsWith('a')) return 0;
  return phase.startsWith('b') ? 1 : 2;
}

function parse(text: string): Version | undefined {
  const groups: Partial<Record<string, string>> = VERSION.exec(text.toLowerCase())?.groups ?? {};
  const { epoch = '0', release, phase, pre, barePost, post = barePost, dev, local } = groups;
  if (release === undefined) return undefined;
  // `1.0.dev1` comes before `1.0a1`, though `1.0.post1.dev1` comes after `1.0`.
  const unphased = dev !== undefined && post === undefined ? -1 : 3;
  return {
    published: [
      Number(epoch),
      releaseKey(release),
      phase === undefined ? [unphased] : [phaseRank(phase), Number(pre)],
      Number(post ?? -1),
      Number(dev ?? Infinity),
    ],
    local: (local?.split(/[-_.]/) ?? [])
      .map(numberOrText)
      .map((part) => [Number(typeof part === 'number'), part]),
  };
}

/** Poetry's `^` and `~` are read too. */
export const pep440: Dialect<Version> = {
  parse,
  compare: (a, b) => compareKeys(a.published, b.published) || compareKeys(a.local, b.local),
  earliest: '.dev0',
  pessimistic: ['~=', '~>'],
  // `==2.1` is met by `2.1+cpu`.
  lastEqual: (version) => (version.local.length > 0 ? version : { ...version, local: [[2]] }),
};
