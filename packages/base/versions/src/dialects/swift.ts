import type { Dialect, Key } from '../dialect';
import { semver } from './semver';

/** A requirement of `Package.swift` is code, such as `from: "1.2.0"` or `"1.0.0"..<"2.0.0"`. */
function rewrite(range: string): string {
  if (!range.includes('"')) return range;
  const [, low = '', high] = range.split(/"(?:\.\.[.<]")?/);
  if (range.includes('"..<"')) return `>=${low} <${high ?? ''}`;
  if (range.includes('"..."')) return `>=${low} <=${high ?? ''}`;
  if (range.startsWith('.upToNextMinor')) return `~${low}`;
  if (/^\.?exact\b/.test(range)) return `=${low}`;
  // Unlike a caret, this takes 0.3.0 all the way to 1.0.0.
  const isUpToNextMajor = /^(?:from:|\.upToNextMajor)/.test(range);
  return isUpToNextMajor ? `>=${low} <${String(parseInt(low, 10) + 1)}.0.0` : '?';
}

export const swift: Dialect<Key> = { ...semver, rewrite };
