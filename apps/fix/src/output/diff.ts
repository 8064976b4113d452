import { inert, type Style } from '@codegenie/command-line';
import type { FileChange } from '@codegenie/fixes';
import { structuredPatch } from 'diff';

/** In git's form, so that `git apply` takes it. */
export function diffOf({ file, before, after }: FileChange): string {
  const textOf = (bytes: Uint8Array = new Uint8Array()): string => Buffer.from(bytes).toString();
  const { hunks } = structuredPatch(file, file, textOf(before), textOf(after), '', '', {
    context: 3,
  });
  const range = (start: number, lines: number): string =>
    `${lines === 0 ? start - 1 : start},${lines}`;
  const lines = hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  return [`--- ${before ? `a/${file}` : '/dev/null'}`, `+++ b/${file}`, ...lines, ''].join('\n');
}

export function paintedDiff(diff: string, { bold, dim, green, red }: Style): string {
  return diff.replace(/[^\n]+/g, (raw) => {
    const line = inert(raw.replace(/\r$/, '').replaceAll('\t', '  '));
    if (/^(?:---|\+\+\+) /.test(line)) return bold(line);
    if (line.startsWith('@@')) return dim(line);
    return line.startsWith('+') ? green(line) : line.startsWith('-') ? red(line) : line;
  });
}
