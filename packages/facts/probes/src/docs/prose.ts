import { ok } from '@codegenie/errors';
import type { FileReader } from '@codegenie/probe-contract';
import { textReader } from '@codegenie/probe-kit';
import type { Details } from './facts';

/** A title is near the top, so the rest need not be searched. */
const HEAD_CHARS = 8000;
const LONGEST_TITLE = 120;
const UNDERLINE = /^([=~^*#+-])\1{2,}$/;
const ENTITIES = new Map([
  ['&amp;', '&'],
  ['&lt;', '<'],
  ['&gt;', '>'],
  ['&quot;', '"'],
  ['&#39;', "'"],
  ['&nbsp;', ' '],
  ['&middot;', '·'],
  ['&ndash;', '–'],
  ['&mdash;', '—'],
]);

/** Without badges, links, tags and emphasis. */
export function plainTitle(markup: string | undefined): string | null {
  const text = (markup ?? '')
    .slice(0, 2000)
    .replace(/!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])?/g, '')
    .replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, '$1')
    .replace(/(?<!\S)([*_])([^\s*_][^*_]*)\1(?![\w*])/g, '$2')
    .replace(/<[^<>]*>|\*\*|`|^["']|["']$/g, '')
    .replace(/&#?\w+;/g, (entity) => ENTITIES.get(entity) ?? entity)
    .replace(/\s+/g, ' ')
    .trim();
  return text === '' ? null : text.slice(0, LONGEST_TITLE);
}

function split(text: string): { frontMatter: string; body: string } {
  const head = text.slice(0, HEAD_CHARS);
  const [whole = '', , frontMatter = ''] = /^(---|\+\+\+)\n([^]*?\n)\1\n/.exec(head) ?? [];
  const body = head
    .slice(whole.length)
    .replace(/<!--[^]*?(?:-->|$)/g, '')
    .replace(/^(```|~~~(?!~))[^]*?(?:^\1|(?![^]))/gm, '');
  return { frontMatter, body };
}

/** The first heading, if it is of the top level: a README that opens with a logo and "## Contents" has no title. */
function headingOf(body: string, isRst: boolean): string | undefined {
  const lines = body
    .replace(/<h1[^>]*>([^]*?)<\/h1>/i, (_, inner: string) => `\n# ${inner.replace(/\s+/g, ' ')}\n`)
    .split('\n')
    // Four spaces make a code block of what would be a heading.
    .map((line) => (/^(?: {4}|\t)\s*#/.test(line) ? '' : line.trim()));
  for (const [index, line] of lines.entries()) {
    const [, marks, text] = /^(#{1,6}|=)\s+(.*)/.exec(line) ?? [];
    if (marks !== undefined) return marks.length === 1 ? text?.replace(/ #+$/, '') : undefined;
    const next = lines[index + 1] ?? '';
    if (line === '' || UNDERLINE.test(line) || !UNDERLINE.test(next)) continue;
    // In reStructuredText whichever underline comes first is of the top level.
    const isTop = isRst || !next.startsWith('-') || UNDERLINE.test(lines[index - 1] ?? '');
    return isTop ? line : undefined;
  }
  return undefined;
}

function titleOf({ frontMatter, body }: ReturnType<typeof split>, isRst: boolean): string | null {
  return (
    plainTitle(headingOf(body, isRst)) ??
    plainTitle(/^title ?[:=](.*)/m.exec(frontMatter)?.[1]?.trim())
  );
}

/** The first word, from `status:` in any dress or from under a "Status" heading. */
function statusOf({ frontMatter, body }: ReturnType<typeof split>): string | null {
  const text = `${frontMatter}\n${body}`
    // A table's row of two cells is a name and its value.
    .replace(/^\|([^|\n]*)\|([^|\n]*)\|$/gm, '$1:$2')
    .replace(/[*_"'`|]/g, ' ');
  const written = /^[ \t#=-]*status[ \t]*(?::|\n)[^\p{L}#]{0,80}(\p{L}+)/imu.exec(text)?.[1];
  return written?.toLowerCase() ?? null;
}

export function prose(file: string): FileReader<Details> {
  const isRst = file.endsWith('.rst');
  return textReader(isRst ? 'rst' : 'prose', (text) => ok({ title: titleOf(split(text), isRst) }));
}

export function decisionRecord(file: string): FileReader<Details> {
  const isRst = file.endsWith('.rst');
  return textReader(isRst ? 'rst-decision-record' : 'decision-record', (text) =>
    ok({ title: titleOf(split(text), isRst), status: statusOf(split(text)) }),
  );
}
