import { inert } from '@codegenie/command-line';
import type { Section } from '@codegenie/answers';

const PAGE_CHARS = 12_000;
const LINE_CHARS = 600;

/** Whole, since paging takes the place of cutting lists short, and without padding, which costs tokens. */
export function linesOf(sections: readonly Section[]): string[] {
  // An agent may never ask for the last page, so what is not known comes first.
  const rankOf = ({ title }: Section): number => (title.startsWith('Not known:') ? 0 : 1);
  return sections
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .flatMap(({ title, rows }) => [
      ...(title === '' ? [] : [`## ${title}`]),
      ...rows.map((row) => row.join(' | ').replace(/(?: \| )+$/, '')),
    ]);
}

/** The lines from `offset` that fit on a page, and how to get the next. */
export function pageOf(lines: readonly string[], offset: number): string {
  const page: string[] = [];
  let room = PAGE_CHARS;
  for (const line of lines.slice(offset)) {
    const text = inert(line);
    const clipped = text.length > LINE_CHARS ? `${text.slice(0, LINE_CHARS)}…` : text;
    if ((room -= clipped.length + 1) < 0) break;
    page.push(clipped);
  }
  const next = offset + page.length;
  if (page.length === 0) return `There are only ${lines.length} lines.`;
  return [
    ...page,
    ...(next < lines.length
      ? [`[${lines.length - next} more lines: call again with offset ${next}]`]
      : []),
  ].join('\n');
}
