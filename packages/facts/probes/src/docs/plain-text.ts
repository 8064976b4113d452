const LONGEST_TITLE = 120;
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
export function plainText(markup: string): string {
  return markup
    .slice(0, 2000)
    .replace(/!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])?/g, '')
    .replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, '$1')
    .replace(/(?<!\S)([*_])([^\s*_][^*_]*)\1(?![\w*])/g, '$2')
    .replace(/<[^<>]*>|\*\*|`|^["']|["']$/g, '')
    .replace(/&#?\w+;/g, (entity) => ENTITIES.get(entity) ?? entity)
    .replace(/\s+/g, ' ')
    .trim();
}

export function plainTitle(markup: string | undefined): string | null {
  const text = plainText(markup ?? '');
  return text === '' ? null : text.slice(0, LONGEST_TITLE);
}
