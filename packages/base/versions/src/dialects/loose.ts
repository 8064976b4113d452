// Runtimes, image tags and action refs, where `20` is any 20.x and the rest is a label.
import { compareKeys, releaseKey, type Dialect, type Key } from '../dialect';

export const loose: Dialect<Key> = {
  parse: (text) =>
    /^v?\d+(?:\.\d+)*$/i.test(text) ? releaseKey(text.replace(/^v/i, '')) : undefined,
  compare: compareKeys,
  earliest: '',
  wholeAt: Infinity,
  pessimistic: ['~>', '~='],
};

/** A commit or a digest. A short run of digits alone is more likely a date or a build number. */
export function isHash(text: string): boolean {
  return /^(?:sha\d+:[\da-f]+|[\da-f]{32,}|(?=\d*[a-f])[\da-f]{7,})$/i.test(text);
}

/** `20-alpine` is `20` and `-alpine`. Text that does not start with a version is given back whole. */
export function splitVariant(text: string): [version: string, variant: string] {
  const [, version, variant] =
    /^(v?\d+(?:\.\d+)*(?:\.[x*])*)((?:[-_+a-z]|\.[a-wyz])[^\s|,]*)$/i.exec(text) ?? [];
  return version === undefined || variant === undefined || isHash(text)
    ? [text, '']
    : [version, variant];
}

/** Takes off what version files put before the number: `ruby-3.3`, `go1.22`, `net8.0`. */
export function runtimeText(text: string): string {
  return text.replace(/^(?:ruby|python|pypy|node|go|net(?:coreapp)?)-?(?=\d+(?:\.|$))/, '');
}

/** Java 1.8 is Java 8, whoever built it. */
export function javaText(text: string): string {
  return text
    .replace(/^(?!graalvm)[a-z]+(?:64)?(?:-[a-z]+)*[-_](?=\d)/i, '')
    .replace(/(?<![\d._])1[._](?=(?:[5-9]|1\d)(?!\d))/g, '');
}

/** Python and its like take `>3.8` to let in 3.8.1, where npm does not. */
export function afterExact(text: string): string {
  return text.replace(/(?<!~)>\s*(\d+\.\d+)(?![.\d])/g, '>$1.0');
}
