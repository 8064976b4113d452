/** Text from a repository or a server, as one line that Markdown shows literally. */
export function literal(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]+/gu, ' ')
    .replace(/[\\`*[\]<>|~&]|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[#+-]/gu, '\\$&');
}

/** A heading and its items, or nothing if there are none. The items are plain text. */
export function listUnder(heading: string, items: readonly string[]): string {
  return items.length === 0
    ? ''
    : `\n## ${heading}\n\n${items.map((item) => `- ${literal(item)}\n`).join('')}`;
}
