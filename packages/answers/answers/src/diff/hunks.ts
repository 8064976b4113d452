// The runs of lines in which two versions of a file differ, apart from comments and layout.
import { maskCredentials } from '@codegenie/sanitizer';
import { diffArrays } from 'diff';

export interface Line {
  /** Its words, without spaces, quotes and brackets. */
  readonly words: readonly string[];
  /** The name of what it sets, if it has the shape of a setting. */
  readonly key: string | undefined;
  readonly line: number;
}

export interface Hunk {
  readonly removed: readonly Line[];
  readonly added: readonly Line[];
  /** On the newer side. */
  readonly line: number;
}

/** Past this many edited lines, all that differ count as one run. The search is quadratic in them. */
const MOST_EDITS = 2000;
const XML_COMMENT = /<!--[^]*?(?:-->|$)/g;
const BLOCK_COMMENT = /^[ \t]*\/\*[^]*?(?:\*\/|$(?![^]))/gm;
const HASH_COMMENT = /(?:^|[ \t])#(?!!).*/gm;
const SLASH_COMMENT = /(?:^|[ \t])\/\/.*/gm;
/** Elsewhere a line can start with `//` or `/*` and mean a registry or a path. */
const HAS_SLASH_COMMENTS = /\.(?:gradle|kts|sbt|mod|work|json[c5]?|swift|tf|cjs)$|Jenkinsfile/;
/** The last rule decides, instructions run in turn, and a line's place says whose setting it is. */
const IS_ORDERED = /CODEOWNERS$|(?:Docker|Container)file[^/]*$|\.ya?ml$/i;

const WORD = /[\p{L}\p{N}_][\p{L}\p{N}_.-]*|[~^*!]|[<>]=?|==|&&|\|\|/gu;
/** `name: value` or `name = value`. Base64 can end in `=`, and is a value, which may be a secret. */
const SETTING =
  /^[\s"'-]{0,80}([a-z_][\w.-]{0,39})["']?\s?(?::\s|:$|=\s?(?:[[{]|["']?[\w$./@~^<>*]))/i;
const ELEMENT_OR_INSTRUCTION = /^\s{0,80}<([\w.-]{1,40})[\s>]|^([A-Z]{3,11})\s/;

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

function keyIn(code: string): string | undefined {
  const [, first, second] = SETTING.exec(code) ?? ELEMENT_OR_INSTRUCTION.exec(code) ?? [];
  const key = first ?? second;
  return key && maskCredentials(key);
}

function linesOf(file: string, text: string): Line[] {
  const slashes = HAS_SLASH_COMMENTS.test(file) ? [BLOCK_COMMENT, SLASH_COMMENT] : [];
  const blanked = (comment: string): string => comment.replace(/[^\n]/g, '');
  return [XML_COMMENT, ...slashes, HASH_COMMENT]
    .reduce((code, comment) => code.replace(comment, blanked), text)
    .split('\n')
    .flatMap((code, at) => {
      const words = wordsIn(code);
      return words.length > 0 ? { words, key: keyIn(code), line: at + 1 } : [];
    });
}

const textOf = ({ words }: Line): string => words.join(' ');

function alignedHunks(was: readonly Line[], is: readonly Line[]): Hunk[] {
  const parts = diffArrays(was.map(textOf), is.map(textOf), { maxEditLength: MOST_EDITS });
  if (!parts) return [{ removed: was, added: is, line: 1 }];
  const hunks: { removed: Line[]; added: Line[]; line: number }[] = [];
  let before = 0;
  let after = 0;
  let open: (typeof hunks)[number] | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open)
      hunks.push((open = { removed: [], added: [], line: (is[after] ?? is.at(-1))?.line ?? 1 }));
    if (open && removed) open.removed = was.slice(before, before + count);
    if (open && added) open.added = is.slice(after, after + count);
    if (!added) before += count;
    if (!removed) after += count;
  }
  return hunks;
}

/** Whether a line is one of these. Each of them answers only once. */
function takerFrom(lines: readonly Line[]): (line: Line) => boolean {
  const counts = new Map<string, number>();
  for (const text of lines.map(textOf)) counts.set(text, (counts.get(text) ?? 0) + 1);
  return (line) => {
    const count = counts.get(textOf(line)) ?? 0;
    counts.set(textOf(line), count - 1);
    return count > 0;
  };
}

function withoutMoved(hunks: readonly Hunk[]): Hunk[] {
  const cameBack = takerFrom(hunks.flatMap(({ added }) => added));
  const wasThere = takerFrom(hunks.flatMap(({ removed }) => removed));
  return hunks.flatMap((hunk) => {
    const removed = hunk.removed.filter((line) => !cameBack(line));
    const added = hunk.added.filter((line) => !wasThere(line));
    const line = added[0]?.line ?? hunk.line;
    return removed.length + added.length > 0 ? { removed, added, line } : [];
  });
}

export function hunksBetween(file: string, before: string, after: string): Hunk[] {
  if (before === after) return [];
  const was = linesOf(file, before);
  const is = linesOf(file, after);
  // A formatter may also join and split lines.
  if (was.map(textOf).join(' ') === is.map(textOf).join(' ')) return [];
  const hunks = alignedHunks(was, is);
  return IS_ORDERED.test(file) ? hunks : withoutMoved(hunks);
}
