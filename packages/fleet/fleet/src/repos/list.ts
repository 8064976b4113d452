import { CodegenieError } from '@codegenie/errors';
import { decodeText, encodingProblem } from '@codegenie/parsers/text';
import { remoteOf, slugOf } from '@codegenie/remotes';
import { maskCredentials } from '@codegenie/sanitizer';

export interface Entry {
  readonly kind: 'slug' | 'url' | 'path';
  readonly text: string;
  readonly line: number;
}

export interface BadLine {
  readonly line: number;
  readonly reason: string;
}

const LONGEST_SHOWN = 80;

function withoutComment(line: string): string {
  const quoted = /^\s*(?:"([^"]*)"|'([^']*)')\s*(?:#.*)?$/.exec(line);
  return quoted ? (quoted[1] ?? quoted[2] ?? '') : line.replace(/(?:^|\s)#.*/, '').trim();
}

function classify(text: string): Omit<Entry, 'line'> | undefined {
  if (/\p{Cc}/u.test(text)) return undefined;
  if (/^(?:\/|(?:\.\.?|~)(?:\/|$))/.test(text)) return { kind: 'path', text };
  if (remoteOf(text) || text.startsWith('file:///')) return { kind: 'url', text };
  const slug = slugOf(text);
  return slug === undefined ? undefined : { kind: 'slug', text: slug };
}

export function decodeList(bytes: Uint8Array, label: string): string {
  const problem = encodingProblem(bytes);
  if (problem === undefined) return decodeText(bytes);
  throw new CodegenieError(
    'CONFIG_BAD_SYNTAX',
    `${label}: ${problem.message}`,
    'in your editor, choose UTF-8 as the encoding of this file',
  );
}

/** Reads the decoded text of a `repos.txt`. */
export function parseList(text: string): { entries: Entry[]; badLines: BadLine[] } {
  const entries: Entry[] = [];
  const badLines: BadLine[] = [];
  text.split('\n').forEach((written, index) => {
    // Pasting leaves zero-width characters, and joining two files leaves a BOM inside.
    const content = withoutComment(written.replace(/[\u200B\uFEFF]/g, ''));
    if (content === '') return;
    const isDamaged = content.includes('\uFFFD');
    const entry = isDamaged ? undefined : classify(content);
    const shown = JSON.stringify(maskCredentials(content).slice(0, LONGEST_SHOWN));
    const reason = isDamaged
      ? `${shown} is not UTF-8; save the list as UTF-8`
      : `${shown} is not owner/name, a git URL, or a path that starts with /, ./ or ~`;
    if (entry) entries.push({ ...entry, line: index + 1 });
    else badLines.push({ line: index + 1, reason });
  });
  return { entries, badLines };
}

/** A line that reads back as this entry. */
export function lineFor(text: string): string {
  return /\s#|\s$/.test(text) ? `"${text}"` : text;
}
