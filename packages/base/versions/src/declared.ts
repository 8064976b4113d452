// Ranges as a manifest means them: what its package manager would accept.
import { afterExact } from './dialects/loose';
import { LONGEST, parseRange } from './range';
import { SCHEMES, type Scheme } from './schemes';
import { holds, intersection, type Spans } from './spans';

function spansOf(scheme: Scheme, range: string): Spans<unknown> | undefined {
  const { dialect, tidy, emptyMeansAny } = SCHEMES[scheme];
  if (range.length > LONGEST) return undefined;
  const text = emptyMeansAny && range.trim() === '' ? '*' : range;
  return parseRange(dialect, tidy ? afterExact(tidy(text)) : text, 'lock');
}

/** False for a tag, a URL or a branch, and for a range that nothing could meet. */
export function isRange(scheme: Scheme, text: string): boolean {
  return spansOf(scheme, text) !== undefined;
}

/** Undefined where it cannot be told: one of the two is missing, or is not in the scheme's syntax. */
export function satisfies(
  scheme: Scheme,
  version: string | null,
  range: string | null,
): boolean | undefined {
  if (version === null || range === null || version.length > LONGEST) return undefined;
  const { dialect } = SCHEMES[scheme];
  const parsed = dialect.parse(version);
  const spans = parsed === undefined ? undefined : spansOf(scheme, range);
  return spans && holds(dialect, spans, parsed);
}

/** Whether some version is in both. Undefined unless both are ranges. */
export function overlaps(scheme: Scheme, a: string, b: string): boolean | undefined {
  const left = spansOf(scheme, a);
  const right = spansOf(scheme, b);
  return left && right && intersection(SCHEMES[scheme].dialect, left, right).length > 0;
}

/** The same text for two spellings of one range, such as `20` and `20.x`. Only for comparing. */
export function rangeKey(scheme: Scheme, range: string): string | undefined {
  const spans = spansOf(scheme, range);
  return spans && JSON.stringify(spans);
}

/** The one version that a range allows, in the form that its registry lists, or null. */
export function pinnedVersion(scheme: Scheme, range: string | null | undefined): string | null {
  return typeof range === 'string' ? (SCHEMES[scheme].pin?.(range) ?? null) : null;
}
