import { markup } from './markup';

/** Runs in the page. It moves rows and sets classes, and never makes HTML from text. */
export const SCRIPT = markup`
'use strict';

function searchPackages(card) {
  const [body, search, status, more] = ['tbody', 'input', '[role=status]', 'button'].map(
    (selector) => card.querySelector(selector),
  );
  const filters = [...card.querySelectorAll('select')];
  const rows = Array.from(body.rows, (row) => ({
    row,
    text: Array.from(row.cells, (cell) => cell.textContent).join(' ').toLowerCase(),
  }));
  const firstPage = rows.filter(({ row }) => !row.hidden).length;

  function show(limit) {
    const words = search.value.toLowerCase().split(' ');
    const found = rows.filter(
      ({ row, text }) =>
        words.every((word) => text.includes(word)) &&
        filters.every(({ name, value }) => value === '' || row.dataset[name] === value),
    );
    body.replaceChildren();
    for (const { row } of found.slice(0, limit)) body.appendChild(row).hidden = false;
    const [shown, total] = [body.rows.length, found.length].map((n) => n.toLocaleString('en'));
    status.textContent = found.length === 0 ? 'No package matches' : shown + ' of ' + total;
    more.hidden = found.length <= limit;
  }

  card.addEventListener('input', () => show(firstPage));
  more.addEventListener('click', () => show(body.rows.length + 200));
  show(firstPage);
}

document.querySelectorAll('#packages').forEach(searchPackages);
`;
