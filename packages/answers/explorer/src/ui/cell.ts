// Text reaches the page only through here, and only ever as a text node.
import { h, type ComponentChildren } from 'preact';
import { numeral, type Cell } from '../view';

/** These would reorder or hide the text around them, so they are spelled out. */
const INVISIBLE = /(?!\n)[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

export function shown(text: string): string {
  return text.replace(
    INVISIBLE,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function isList(cell: Cell): cell is readonly Cell[] {
  return Array.isArray(cell);
}

/** A column widens for a short name, and breaks a long one. */
function isShort(cell: Cell): boolean {
  return typeof cell === 'string' && cell.length <= 26;
}

export function isBlank(cell: Cell): boolean {
  if (isList(cell)) return cell.every(isBlank);
  if (cell && typeof cell === 'object') return cell.kind === 'note' && isBlank(cell.content);
  return !cell && cell !== 0;
}

function between(items: readonly Cell[], separator: ComponentChildren): ComponentChildren[] {
  return items.map((item, at) => [at > 0 && separator, cellOf(item)]);
}

function listOf(list: Extract<Cell, { items: unknown }>): ComponentChildren {
  const { kind, items } = list;
  const some = (part: readonly Cell[]): ComponentChildren =>
    kind === 'commas' ? between(part, ', ') : part.map((item) => h('div', null, cellOf(item)));
  if (items.length === 1) return cellOf(items[0]);
  // One more takes no more room than the words that would hide it.
  if (items.length <= list.shown + 1) return some(items);
  const rest = items.slice(list.shown);
  const summary = h('summary', null, `and ${numeral(rest.length)} more`);
  return [some(items.slice(0, list.shown)), h('details', null, summary, some(rest))];
}

export function cellOf(cell: Cell): ComponentChildren {
  if (typeof cell === 'number') return numeral(cell);
  if (!cell || isBlank(cell)) return null;
  if (typeof cell === 'string') return shown(cell);
  if (isList(cell))
    return between(
      cell.filter((one) => !isBlank(one)),
      ' ',
    );
  switch (cell.kind) {
    case 'link':
      return h(
        'a',
        { href: cell.href, class: isShort(cell.text) ? 'word' : undefined },
        cellOf(cell.text),
      );
    case 'code':
      return h('code', null, shown(cell.text));
    case 'place':
      return h(
        'span',
        { class: 'place' },
        shown(cell.text)
          .split(/(?=\/)/)
          .map((step) => [step, h('wbr', null)]),
      );
    case 'tag':
      return h('span', { class: `tag ${cell.tone}` }, shown(cell.text));
    case 'note':
      return h('div', { class: 'note' }, cellOf(cell.content));
    default:
      return listOf(cell);
  }
}
