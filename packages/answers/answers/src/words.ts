// Text as the words that it is made of, so that `parseHTTPHeaders` matches "parse http header".

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+/gu;

/** Only the endings that English adds most often. It need not give a real word. */
function stemOf(word: string): string {
  if (word.length < 4) return word;
  const singular = word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');
  return singular
    .replace(/(?<=.{3})(?:ing|ed|ation|ion|er|e)$/, '')
    .replace(/(?<=.{3})(.)\1$/, '$1');
}

export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => stemOf(word.toLowerCase()));
}

/** A function from a word to how much it tells these texts apart. */
export function rarityAmong(texts: readonly Iterable<string>[]): (word: string) => number {
  const counts = new Map<string, number>();
  for (const words of texts)
    for (const word of new Set(words)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return (word) => Math.log(1 + texts.length / (1 + (counts.get(word) ?? 0)));
}
