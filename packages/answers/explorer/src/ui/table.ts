import { h, type JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { numeral, type Table } from '../view';
import { cellOf, isBlank } from './cell';

const STEP = 200;

interface Props {
  readonly table: Table;
  /** How many rows the address asks for. */
  readonly limit: number | undefined;
  readonly onMore: (limit: number) => void;
}

export function TableBlock({ table, limit = table.first, onMore }: Props): JSX.Element | null {
  const { title, columns, count, empty } = table;
  const visible = Math.min(count, limit);
  const body = useRef<HTMLTableSectionElement>(null);
  const firstAdded = useRef<number>();

  // The button moves far down or goes away, so the focus goes to the first row that it added.
  useLayoutEffect(() => {
    const row = body.current?.rows[firstAdded.current ?? -1];
    firstAdded.current = undefined;
    row?.setAttribute('tabindex', '-1');
    row?.focus();
  }, [visible]);

  if (count === 0 && isBlank(empty)) return null;
  const heading = h(
    'h3',
    null,
    title,
    count > 0 && [' ', h('span', { class: 'count' }, numeral(count))],
  );
  if (count === 0)
    return h('section', { class: 'card' }, heading, h('div', { class: 'empty' }, cellOf(empty)));
  const rows = Array.from({ length: visible }, (_, index) =>
    h(
      'tr',
      null,
      table.rowAt(index).map((cell, at) => h('td', { 'data-label': columns[at] }, cellOf(cell))),
    ),
  );
  const left = count - visible;
  function showMore(): void {
    firstAdded.current = visible;
    onMore(visible + STEP);
  }
  const more = left > STEP ? `Show ${STEP} more` : `Show all ${numeral(count)}`;
  return h(
    'section',
    { class: 'card' },
    heading,
    h(
      'table',
      { 'aria-label': title },
      h(
        'thead',
        null,
        h(
          'tr',
          null,
          columns.map((name) => h('th', { scope: 'col' }, name)),
        ),
      ),
      h('tbody', { ref: body }, rows),
    ),
    left > 0 &&
      h(
        'div',
        { class: 'paging' },
        `${numeral(visible)} of ${numeral(count)}`,
        h('button', { type: 'button', onClick: showMore }, more),
      ),
  );
}
