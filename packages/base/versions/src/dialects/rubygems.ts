import { compareKeys, numberOrText, withoutLastZeros, type Dialect } from '../dialect';

type Version = readonly (number | string)[];

const VERSION = /^\d+(?:\.[\da-z]+)*(?:-[\da-z-]+(?:\.[\da-z-]+)*)?$/i;

function parse(text: string): Version | undefined {
  if (!VERSION.test(text)) return undefined;
  const parts = (text.replaceAll('-', '.pre.').match(/\d+|[a-z]+/gi) ?? []).map(numberOrText);
  const firstWord = parts.findIndex((part) => typeof part === 'string');
  if (firstWord < 0) return parts;
  return [...withoutLastZeros(parts.slice(0, firstWord)), ...parts.slice(firstWord)];
}

/** A word marks a prerelease, so it comes before any number, and a missing part is 0. */
function compare(a: Version, b: Version): number {
  for (let index = 0; index < Math.max(a.length, b.length); index += 1) {
    const left = a[index] ?? 0;
    const right = b[index] ?? 0;
    if (left !== right) return compareKeys(left, right) * (typeof left === typeof right ? 1 : -1);
  }
  return 0;
}

export const rubygems: Dialect<Version> = {
  parse,
  compare,
  earliest: '.A',
  pessimistic: ['~>', '~='],
};
