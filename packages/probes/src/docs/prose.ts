import { ok } from '@codegenie/errors';
import { textReader } from '../read-files';
import type { Details } from './facts';

/** A title is near the top, so the rest need not be searched. */
const HEAD_CHARS = 8000;
const LONGEST_TITLE = 120;
const UNDERLINE = /^([=~^*-])\1{2,}$/;

/** Without badges, links, tags and emphasis. */
export function plainTitle(markup: string | undefined): string | null {
  const text = (markup ?? '')
    .slice(0, 2000)
    .replace(/!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])?/g, '')
    .replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, '$1')
    .replace(/<[^<>]*>|\*\*|`|^["']|["']$/g, '')
    .replace(/&nbsp;|\s+/g, ' ')
    .trim();
  return text === '' ? null : text.slice(0, LONGEST_TITLE);
}

function split(text: string): { frontMatter: string; body: string } {
  const head = text.slice(0, HEAD_CHARS);
  const [whole = '', frontMatter = ''] = /^---\n([^]*?\n)---\n/.exec(head) ?? [];
  const body = head
    .slice(whole.length)
    .replace(/<!--[^]*?(?:-->|$)/g, '')
    .replace(/^(```|~~~(?!~))[^]*?(?:^\1|(?![^]))/gm, '');
  return { frontMatter, body };
}

/** The first heading, if it is of the top level: a README that opens with a logo and "## Contents" has no title. */
function headingOf(body: string): string | undefined {
  const lines = body
    .replace(/<h1[^>]*>([^]*?)<\/h1>/i, (_, inner: string) => `\n# ${inner.replace(/\s+/g, ' ')}\n`)
    .split('\n')
    .map((line) => line.trim());
  for (const [index, line] of lines.entries()) {
    const [, marks, text] = /^(#{1,6}|=)\s+(.*)/.exec(line) ?? [];
    if (marks !== undefined) return marks.length === 1 ? text?.replace(/ #+$/, '') : undefined;
    const next = lines[index + 1] ?? '';
    if (line !== '' && !UNDERLINE.test(line) && UNDERLINE.test(next))
      return next.startsWith('-') && !UNDERLINE.test(lines[index - 1] ?? '') ? undefined : line;
  }
  return undefined;
}

function titleOf({ frontMatter, body }: ReturnType<typeof split>): string | null {
  return plainTitle(headingOf(body)) ?? plainTitle(/^title:(.*)/m.exec(frontMatter)?.[1]?.trim());
}

/** The first word, from `status:` in any dress or from under a "Status" heading. */
function statusOf({ frontMatter, body }: ReturnType<typeof split>): string | null {
  const text = `${frontMatter}\n${body}`.replace(/[*_"'`|]/g, ' ');
  const written = /^[ \t#=-]*status[ \t]*(?::|\n)[^\p{L}#]{0,80}(\p{L}+)/imu.exec(text)?.[1];
  return written?.toLowerCase() ?? null;
}

export const prose = textReader<Details>('prose', (text) => ok({ title: titleOf(split(text)) }));

export const decisionRecord = textReader<Details>('decision-record', (text) =>
  ok({ title: titleOf(split(text)), status: statusOf(split(text)) }),
);
