import { ok } from '@codegenie/errors';
import type { FileReader } from '@codegenie/probe-contract';
import { textReader } from '@codegenie/probe-kit';
import { descriptionIn } from './description';
import type { Details } from './facts';
import { plainTitle } from './plain-text';

/** A title is near the top, so the rest need not be searched. */
const HEAD_CHARS = 8000;
const UNDERLINE = /^([=~^*#+-])\1{2,}$/;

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
  // AsciiDoc puts badges in the title.
  const heading = headingOf(body, isRst)?.replace(/ image:\S.*/, '');
  return plainTitle(heading) ?? plainTitle(/^title ?[:=](.*)/m.exec(frontMatter)?.[1]?.trim());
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

/** A brief that was written into a README must not describe itself. */
const WRITTEN_BRIEF = /<!-- codegenie:begin -->[^]*?(?:<!-- codegenie:end -->|$)/;

export function readme(file: string): FileReader<Details> {
  const isRst = file.endsWith('.rst');
  return textReader(isRst ? 'rst-readme' : 'readme', (text) => {
    const parts = split(text.replace(WRITTEN_BRIEF, ''));
    const description = descriptionIn(parts.body);
    return ok({ title: titleOf(parts, isRst), ...(description !== undefined && { description }) });
  });
}

export function decisionRecord(file: string): FileReader<Details> {
  const isRst = file.endsWith('.rst');
  return textReader(isRst ? 'rst-decision-record' : 'decision-record', (text) =>
    ok({ title: titleOf(split(text), isRst), status: statusOf(split(text)) }),
  );
}
