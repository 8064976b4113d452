import type { Host, Output } from './host';

type Paint = (text: string) => string;

export type Style = Readonly<Record<'bold' | 'dim' | 'green' | 'yellow' | 'red', Paint>>;

export function hasColor({ env }: Host, stream: Output): boolean {
  return stream.isTTY === true && !env.NO_COLOR && env.TERM !== 'dumb';
}

export function styleFor(host: Host, stream: Output): Style {
  const paint = (code: number): Paint =>
    hasColor(host, stream)
      ? (text): string => `\x1B[${code}m${text}\x1B[0m`
      : (text): string => text;
  return { bold: paint(1), dim: paint(2), green: paint(32), yellow: paint(33), red: paint(31) };
}

/** Spells out control characters, so that text from a repository cannot steer the terminal. */
export function inert(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
