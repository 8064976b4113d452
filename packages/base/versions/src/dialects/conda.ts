import { compareKeys, numberOrText, type Dialect, type Key } from '../dialect';

/** The epoch, then each dotted part as its runs of digits and of letters. */
type Version = readonly (readonly (number | string)[])[];

const VERSION = /^(?:(\d+)!)?(\d[\da-z]*(?:[._][\da-z]+)*)(?:\+[\w.]+)?$/;

function parse(text: string): Version | undefined {
  const [, epoch = '0', release] = VERSION.exec(text.toLowerCase()) ?? [];
  return release
    ?.replace(/^/, `${epoch}.`)
    .split(/[._]/)
    .map((part) => (part.replace(/^(?=\D)/, '0').match(/\d+|\D+/g) ?? []).map(numberOrText));
}

/** `dev` comes first, then any other word, then numbers, and `post` last. What is missing is 0. */
function rankOf(run: number | string = 0): Key {
  if (typeof run === 'number') return [2, run];
  if (run === 'post') return [3];
  return run === 'dev' ? [0] : [1, run];
}

function compare(a: Version, b: Version): number {
  for (let part = 0; part < Math.max(a.length, b.length); part += 1) {
    for (let run = 0; run < Math.max(a[part]?.length ?? 0, b[part]?.length ?? 0); run += 1) {
      const order = compareKeys(rankOf(a[part]?.[run]), rankOf(b[part]?.[run]));
      if (order !== 0) return order;
    }
  }
  return 0;
}

export const conda: Dialect<Version> = {
  parse,
  compare,
  earliest: 'dev',
  pessimistic: ['~=', '~>'],
  admitsPrereleases: true,
  // `=1.2` and `1.2*` both mean `1.2.*`.
  rewrite: (range) => range.replace(/^=([\d.]*\d)$/, '$1.*').replace(/(?<=\d)\*/g, '.*'),
};
