// A repository's regular expressions never reach V8's engine, which can backtrack without end.
// RE2 takes time in proportion to the path's length times the size of the compiled pattern.
import { RE2JS } from 're2js';

const LONGEST = 400;
/** A count multiplies what it repeats, so a short pattern can still be a large program. */
const MOST_INSTRUCTIONS = 1000;

/** Undefined for one that is invalid or large, or has lookarounds or back-references. */
export function compileRegex(source: string): ((text: string) => boolean) | undefined {
  if (source.length > LONGEST) return undefined;
  try {
    const pattern = RE2JS.compile(RE2JS.translateRegExp(source));
    return pattern.programSize() > MOST_INSTRUCTIONS
      ? undefined
      : (text): boolean => pattern.test(text);
  } catch {
    return undefined;
  }
}
