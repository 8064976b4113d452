// How Rails gets from a word to the name of a class. A wrong form names nothing, so all likely ones are given.

const SINGULARS: readonly (readonly [plural: RegExp, singular: string])[] = [
  [/s$/, ''],
  [/ies$/, 'y'],
  [/(?<=[sxzo]|[cs]h)es$/, ''],
  [/(?<=[lr])ves$/, 'f'],
  [/people$/, 'person'],
  [/children$/, 'child'],
  [/men$/, 'man'],
];

/** `admin/line_item` gives `LineItem`. */
export function classNameOf(path: string): string {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return name.replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** With the word itself, which may have no plural. */
export function singularsOf(word: string): string[] {
  return [...new Set([word, ...SINGULARS.map(([plural, end]) => word.replace(plural, end))])];
}

export function pluralOf(word: string): string {
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  if (/(?:ss|us|x|[cs]h)$/.test(word)) return `${word}es`;
  return word.endsWith('s') ? word : `${word}s`;
}
