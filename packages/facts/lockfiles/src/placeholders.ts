// Maven's and Gradle's `${name}`, and MSBuild's `$(name)`.
import type { Evidence } from './model';

const MAX_LENGTH = 512;
const MAX_LOOKUPS = 64;

/** A text, and the line that spells it, if one does. */
export type Value = { readonly text: string; readonly at?: Evidence | undefined };

/** A catalog's library may take its version from another line. */
export type Lookup = (name: string) => (Value & { readonly versionAt?: Evidence }) | undefined;

/**
 * Fills in placeholders, whose name is `pattern`'s first group. Gives undefined if one is unknown,
 * or if they loop or explode. A text that is one placeholder is cited where that is defined.
 */
export function fillIn(value: Value, pattern: RegExp, lookup: Lookup): Value | undefined {
  let lookups = 0;
  function fill({ text, at }: Value): Value | undefined {
    if (text.length > MAX_LENGTH) return undefined;
    if (!text.includes('$')) return { text, at };
    let filled = '';
    let from = 0;
    for (const match of text.matchAll(pattern)) {
      const found = ++lookups > MAX_LOOKUPS ? undefined : lookup(match[1] ?? '');
      const inner = found && fill(found);
      if (!inner) return undefined;
      if (match[0] === text) return { text: inner.text, at: inner.at ?? at };
      filled += text.slice(from, match.index) + inner.text;
      from = match.index + match[0].length;
    }
    filled += text.slice(from);
    return filled.length > MAX_LENGTH ? undefined : { text: filled, at };
  }
  return fill(value);
}

/** Facts are cached, and build properties also hold passwords and addresses that no version needs. */
export function isWorthKeeping(name: string, text: string): boolean {
  if (text.length > MAX_LENGTH || text.includes('://')) return false;
  return (
    /version/i.test(name) || !/passw|passphrase|pass$|pwd|secret|token|credential|key$/i.test(name)
  );
}
