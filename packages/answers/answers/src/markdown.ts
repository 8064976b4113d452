/** Repository text as a Markdown code span, from which nothing can break out. Give `inTable` for a table's cell. */
export function code(text: string, inTable: boolean = false): string {
  const flat = text
    .replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, ' ')
    // Comments mark the blocks that we and other tools maintain, and are searched for as plain text.
    .replaceAll('<!--', '<! --');
  const longestRun = (flat.match(/`+/g) ?? []).reduce(
    (longest, run) => Math.max(longest, run.length),
    0,
  );
  const fence = '`'.repeat(longestRun + 1);
  const pad = longestRun > 0 || flat === '' ? ' ' : '';
  return fence + pad + (inTable ? flat.replace(/\\*\|/g, '\\|') : flat) + pad + fence;
}

/** As many of the lines as fit in `length` characters, and a count of the rest. */
export function withinLength(lines: readonly string[], length: number): string {
  let room = length;
  const kept = lines.filter((line) => (room -= line.length + 1) >= 0);
  return (
    kept.join('\n') +
    (kept.length < lines.length ? `\n\n…and ${lines.length - kept.length} more.` : '')
  );
}
