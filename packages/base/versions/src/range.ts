// The ecosystems' range syntaxes hardly clash, so one grammar reads them all.
import type { Dialect } from './dialect';
import { END, intersection, START, type Spans } from './spans';
import { parseTerm, type Voice } from './term';

/** Far longer than any real version or range. It bounds what a repository's text can cost. */
export const LONGEST = 256;

const INTERVAL = /([[(\]])([^,[\]()]*)(?:,([^,[\]()]*))?([\])[])(?:,(?=.)|$)/gy;

/** Maven's, Gradle's and NuGet's `[1,2),[3,)`, as the terms of each alternative. */
function intervalsIn(text: string): string[][] | undefined {
  const found = [...text.matchAll(INTERVAL)];
  if (found.map(([whole]) => whole).join('') !== text) return undefined;
  return found.map(([, open, low = '', high, close]) => {
    if (high === undefined) return [open === '[' && close === ']' ? `=${low}` : '?'];
    return [
      low ? `${open === '[' ? '>=' : '>'}${low}` : '*',
      high ? `${close === ']' ? '<=' : '<'}${high}` : '*',
    ];
  });
}

/** `1.0 - 2.1` takes in every 2.1.x, for Composer as for npm. */
function hyphenRange(_all: string, low: string, high: string): string {
  return `>=${low} <=${high}${/^v?\d+(?:\.\d+)?$/.test(high) ? '.*' : ''}`;
}

function alternativesIn(text: string): string[][] | undefined {
  if (/^[[(\]]/.test(text)) return intervalsIn(text.replace(/\s/g, ''));
  return text.split(/\|\|?/).map((alternative) =>
    alternative
      .replace(/(\S+)\s+-\s+(\S+)/, hyphenRange)
      .replace(/([<>=~^])\s+/g, '$1')
      .split(/[\s,]+/)
      .filter(Boolean),
  );
}

/** Undefined if the text is not a range, or is one that nothing could meet. */
export function parseRange<V>(
  dialect: Dialect<V>,
  text: string,
  voice: Voice,
): Spans<V> | undefined {
  if (text.length > LONGEST) return undefined;
  const shared = dialect.rewrite?.(text.trim()) ?? text;
  // Composer's stability flags and Gradle's preferred version change no bound.
  const bounds = shared.replace(/@(?:dev|alpha|beta|rc|stable)\b|!!.*/gi, '').trim();
  const union: Spans<V>[] = [];
  for (const terms of alternativesIn(bounds) ?? []) {
    if (terms.length === 0) return undefined;
    let spans: Spans<V> = [[START, END]];
    for (const term of terms) {
      const allowed = parseTerm(dialect, term, voice);
      if (!allowed) return undefined;
      spans = intersection(dialect, spans, allowed);
    }
    union.push(spans);
  }
  return union.some((spans) => spans.length > 0) ? union.flat() : undefined;
}
