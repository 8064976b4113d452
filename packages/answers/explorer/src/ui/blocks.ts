// The blocks of a view that hold no state.
import { h, type JSX } from 'preact';
import type { Block, Share } from '../view';
import { cellOf } from './cell';

/** The style sheet has this many colours, and a grey for the rest. */
const COLORS = 12;

function sharesOf(title: string, shares: readonly Share[]): JSX.Element | null {
  if (shares.length === 0) return null;
  const total = shares.reduce((sum, { size }) => sum + size, 0) || 1;
  let before = 0;
  const parts = shares.map((share, at) => {
    const percent = (100 * share.size) / total;
    before += percent;
    return { ...share, percent, start: before - percent, color: `c${Math.min(at, COLORS)}` };
  });
  const bars = parts.map(({ color, start, percent }) =>
    h('rect', {
      class: color,
      x: `${start.toFixed(2)}%`,
      width: `${percent.toFixed(2)}%`,
      height: '100%',
    }),
  );
  const legend = parts.map(({ color, name, href, percent, note }) =>
    h(
      'li',
      null,
      h('i', { class: `dot ${color}` }),
      h('a', { href }, cellOf(name)),
      ` ${percent < 0.05 ? '<0.1' : percent.toFixed(1)}%`,
      h('div', { class: 'note' }, note),
    ),
  );
  return h(
    'section',
    { class: 'card' },
    h('h3', null, title),
    h('div', { class: 'shares' }, h('svg', { 'aria-hidden': true }, bars), h('ul', null, legend)),
  );
}

export function plainBlock(block: Exclude<Block, { kind: 'table' | 'graph' }>): JSX.Element | null {
  switch (block.kind) {
    case 'facts':
      return h(
        'dl',
        { class: 'card facts' },
        block.rows.map(([name, value]) => [h('dt', null, name), h('dd', null, cellOf(value))]),
      );
    case 'figures':
      return h(
        'ul',
        { class: 'figures' },
        block.figures.map(([name, value, href]) =>
          h('li', null, h('a', { class: 'card', href }, name, ' ', h('b', null, cellOf(value)))),
        ),
      );
    case 'shares':
      return sharesOf(block.title, block.shares);
    case 'text':
      return h('div', { class: 'card text' }, cellOf(block.content));
  }
}
