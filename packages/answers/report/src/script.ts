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

function exploreGraph(graph) {
  const nodes = [...graph.querySelectorAll('.node')];
  const byId = new Map(nodes.map((node) => [node.dataset.node, node]));
  const edges = [...graph.querySelectorAll('path')];

  function highlight(node) {
    for (const one of [...nodes, ...edges]) one.classList.remove('chosen', 'needed', 'user');
    graph.classList.toggle('tracing', node !== null);
    if (node === null) return;
    node.classList.add('chosen');
    for (const edge of edges) {
      const [from, to] = [byId.get(edge.dataset.from), byId.get(edge.dataset.to)];
      if (from === node) for (const one of [edge, to]) one.classList.add('needed');
      if (to === node) for (const one of [edge, from]) one.classList.add('user');
    }
  }

  const enterAt = (entry) => nodes.forEach((node) => (node.tabIndex = node === entry ? 0 : -1));
  enterAt(nodes[0]);

  const focused = () => graph.querySelector('.node:focus');
  graph.addEventListener('pointerover', ({ target }) => highlight(target.closest('.node') ?? focused()));
  graph.addEventListener('pointerleave', () => highlight(focused()));
  // On an SVG element, a focus listener would make it one more tab stop.
  for (const type of ['focusin', 'focusout'])
    graph.parentElement.addEventListener(type, () => highlight(focused()));
  graph.addEventListener('keydown', (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const next = nodes[nodes.indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    enterAt(next);
    next.focus();
  });
}

document.querySelectorAll('#packages').forEach(searchPackages);
document.querySelectorAll('#graph').forEach(exploreGraph);
`;
