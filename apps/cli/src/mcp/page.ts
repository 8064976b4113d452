import { inert } from '@codegenie/command-line';
import type { Section } from '@codegenie/answers';

const PAGE_CHARS = 12_000;
/** A few lines are not worth another call. So a default `context`, 12,000 bytes before its markup, is one page. */
const LAST_PAGE_CHARS = 13_000;
/** A test command with many files has to arrive whole. */
const LINE_CHARS = 4000;

/** Whole, since paging takes the place of cutting lists short, and without padding, which costs tokens. */
export function linesOf(sections: readonly Section[]): string[] {
  // An agent may never ask for the last page, so what is not known comes first.
  const rankOf = ({ title }: Section): number => (title.startsWith('Not known:') ? 0 : 1);
  return sections
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .flatMap(({ title, rows, wideRows }) => [
      ...(title === '' ? [] : [`## ${title}`]),
      ...(wideRows?.() ?? rows).map((row) => row.join(' | ').replace(/(?: \| )+$/, '')),
    ]);
}

/** The lines from `offset` that fit on a page, and how to get the next. */
export function pageOf(lines: readonly string[], offset: number): string {
  const page: string[] = [];
  let size = 0;
  let fullPage = 0;
  for (const line of lines.slice(offset)) {
    const text = inert(line);
    const clipped = text.length > LINE_CHARS ? `${text.slice(0, LINE_CHARS)}…` : text;
    size += clipped.length + 1;
    if (size > LAST_PAGE_CHARS) break;
    page.push(clipped);
    if (size <= PAGE_CHARS) fullPage = page.length;
  }
  if (size > LAST_PAGE_CHARS) page.splice(fullPage);
  const next = offset + page.length;
  if (page.length === 0) return `There are only ${lines.length} lines.`;
  return [
    ...page,
    ...(next < lines.length
      ? [`[${lines.length - next} more lines: call again with offset ${next}]`]
      : []),
  ].join('\n');
}
