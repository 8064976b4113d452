// A task's words, and where a text holds them.
import { wordsOf } from '../words';

/** The words of any request, and of a commit's subject. */
const FILLER = new Set(
  wordsOf(
    'a an and are as at be by can do does don dont for from has have how i if in into is it its no not of on or ' +
      'should so t that the their then this to use used was we what when where which while why will with without ' +
      'add allow avoid bug change chore correct ensure feat fix improve issue make more now only perf refactor support',
  ),
);

export type Hit = readonly [word: string, line: number];

export interface Query {
  readonly text: string;
  readonly words: readonly string[];
  /** What was typed like code: `parse_url`, `Cart.total` or `getUser`. */
  readonly identifiers: ReadonlySet<string>;
}

export function queryOf(text: string): Query {
  const all = [...new Set(wordsOf(text))];
  const telling = all.filter((word) => !FILLER.has(word) && word.length > 1 && !/^\d+$/.test(word));
  const typed = text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
  const isCode = (name: string): boolean =>
    typed.length <= 2 ||
    /_|.\p{Lu}/u.test(name) ||
    text.includes(`.${name}`) ||
    text.includes(`\`${name}`);
  return {
    text,
    words: telling.length > 0 ? telling : all,
    identifiers: new Set(typed.filter(isCode)),
  };
}

/** A function from a text to the offset of each of these words in it. */
export function finderOf(
  words: readonly string[],
): (text: string) => [word: string, offset: number][] {
  // A stem may end in a letter that the word changes, as "entry" does in "entries".
  const starts = words.map((word) => word.replace(/(?<=..)y$/, ''));
  const pattern = new RegExp(
    `(?:${starts.toSorted((a, b) => b.length - a.length).join('|')})`,
    'giu',
  );
  const wanted = new Set(words);
  return (text) =>
    [...text.matchAll(pattern)].flatMap(({ index }) => {
      const isInsideWord =
        /\p{L}\p{Ll}|\p{N}{2}/uy.test(text.slice(Math.max(0, index - 1), index + 1)) && index > 0;
      const [word = ''] = isInsideWord
        ? []
        : wordsOf(/^(?:\p{L}+|\p{N}+)/u.exec(text.slice(index, index + 40))?.[0] ?? '');
      return wanted.has(word) ? [[word, index] as [string, number]] : [];
    });
}

export interface Searched {
  readonly file: string;
  readonly size: number;
  readonly inPath: ReadonlySet<string>;
  /** By word. */
  readonly lines: ReadonlyMap<string, number[]>;
}

export function search(file: string, text: string, find: ReturnType<typeof finderOf>): Searched {
  const lines = new Map<string, number[]>();
  let line = 1;
  let lineEnd = text.indexOf('\n');
  for (const [word, offset] of find(text)) {
    for (; lineEnd >= 0 && lineEnd < offset; line += 1) lineEnd = text.indexOf('\n', lineEnd + 1);
    if (!lines.get(word)?.push(line)) lines.set(word, [line]);
  }
  return {
    file,
    size: text.length,
    inPath: new Set(
      wordsOf(
        file
          .replace(/\.\w+$/, '')
          .split('/')
          .slice(-2)
          .join('/'),
      ),
    ),
    lines,
  };
}
