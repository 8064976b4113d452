// A dependency on a folder is read as a link between projects, and is no package. If that folder is
// outside the scanned one, it is neither.
import { posix } from 'node:path';

/** A line that only opens an entry, as in `pubspec.yaml` or `[dependencies.name]`, has its path on one of the next. */
const OPENS_ENTRY = /[:\],]\s*$/;
const PATH_LINE = /^\s*:?path\b/;
const LINES_IN_ENTRY = 3;
const UPWARDS = /(?<![\w./\\-])\.\.[/\\][\w./\\-]{0,300}/;
const ABSOLUTE = /\bpath\s?(?::|=>?)\s?["']?~?\//;

function leavesRoot(file: string, text: string): boolean {
  const relative = UPWARDS.exec(text)?.[0].replaceAll('\\', '/');
  if (relative === undefined) return ABSOLUTE.test(text);
  return posix.join(posix.dirname(file), relative).startsWith('../');
}

/** The line, counted from 1, on which a manifest takes something of this name from outside the scanned folder. */
export function lineOfOutsidePath(
  file: string,
  lines: readonly string[],
  name: RegExp,
): number | undefined {
  const at = lines.findIndex((line, index) => {
    if (!name.test(line) || /^\s*(?:#|\/\/|<!--)/.test(line)) return false;
    const following = OPENS_ENTRY.test(line) ? lines.slice(index + 1, index + LINES_IN_ENTRY) : [];
    const path = following.find((one) => PATH_LINE.test(one));
    return leavesRoot(file, line) || (path !== undefined && leavesRoot(file, path));
  });
  return at < 0 ? undefined : at + 1;
}
