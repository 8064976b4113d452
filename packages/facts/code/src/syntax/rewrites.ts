// A grammar lags behind its language. Valid code that it refuses is rewritten into a form that it
// takes. No position changes, and names are still read from the original.
import type { Builder } from '@codegenie/symbols/building';

export type Rewrite = (code: string, builder: Builder) => string;

/** `text` must come out as long as the match. */
export function replacing(pattern: RegExp, text: string): Rewrite {
  return (code) => code.replace(pattern, text);
}

/** Swaps one character for another, within each match. */
export function swapping(pattern: RegExp, from: string, to: string): Rewrite {
  return (code) => code.replace(pattern, (match) => match.replaceAll(from, to));
}

/** Blanks each match, and keeps its words as loose ones. The pattern may capture nothing. */
export function leavingOut(pattern: RegExp): Rewrite {
  return (code, builder) =>
    code.replace(pattern, (words, at: number) => {
      builder.looseWords(at, at + words.length);
      return words.replace(/\S/g, ' ');
    });
}

export function rewritten(source: string, rewrites: readonly Rewrite[], builder: Builder): string {
  return rewrites.reduce((code, rewrite) => rewrite(code, builder), source);
}
