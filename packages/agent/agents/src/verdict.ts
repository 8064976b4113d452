import { stripVTControlCharacters } from 'node:util';

export interface Verdict {
  readonly kind: 'RESOLVED' | 'ESCALATED';
  readonly note: string;
}

const LIST_MARKER = /^(?:[-+*•]|\d+[.)])\s+/;
/** A heading or an emoji, then emphasis around the word, the word and its colon, or the whole line. */
const VERDICT =
  /^(?:[#\s]|\p{Extended_Pictographic}|\uFE0F)*([*_]{0,3})(RESOLVED|ESCALATED)(\1:|:\1|:)\s*(.*)/u;

function verdictOf(line: string): Verdict | undefined {
  const [, emphasis = '', kind, colon, rest = ''] = VERDICT.exec(line) ?? [];
  if (kind !== 'RESOLVED' && kind !== 'ESCALATED') return undefined;
  const closesAtEnd = colon === ':' && rest.endsWith(emphasis);
  const note = closesAtEnd ? rest.slice(0, rest.length - emphasis.length) : rest;
  return { kind, note: note.slice(0, 300) };
}

/** The last line that gives one, however Markdown dresses it. A quoted line gives none. */
export function verdictIn(stdout: string): Verdict | undefined {
  const lines = stripVTControlCharacters(stdout)
    .trimEnd()
    .split('\n')
    .map((line) => line.replaceAll('`', '').trim());
  const plain = lines.map(verdictOf).findLast((verdict) => verdict !== undefined);
  // A list item may be about one part of the task, so it counts only as the last line, and never
  // overrules an escalation.
  const listed = verdictOf(lines.at(-1)?.replace(LIST_MARKER, '') ?? '');
  return plain && listed?.kind !== 'ESCALATED' ? plain : listed;
}
