import { h, type JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Box, Drawing, Link, Relation } from '../graph/drawing';
import { BOX, layOut, type Point } from '../graph/layout';
import type { Cell } from '../view';
import { cellOf, shown } from './cell';

/** How many fit in a box, whose font is monospaced so that this can be known. */
const LETTERS = 30;

const RELATIONS: Readonly<Record<Relation, string>> = {
  pinned: 'pinned',
  dependency: 'it uses this',
  user: 'this uses it',
  both: 'each uses the other',
  none: 'no direct link',
};

/** Names that share a start differ at their ends, so the middle goes. */
function clipped(text: string): string {
  const letters = Array.from(text);
  if (letters.length <= LETTERS) return text;
  return `${letters.slice(0, 7).join('')}…${letters.slice(8 - LETTERS).join('')}`;
}

function curveOf(points: readonly Point[]): string {
  return points
    .map(({ x, y }, at) => {
      const last = points[at - 1];
      const middle = (x + (last?.x ?? x)) / 2;
      return last ? `C${middle} ${last.y} ${middle} ${y} ${x} ${y}` : `M${x} ${y}`;
    })
    .join('');
}

/** The search box and the lists below lead to every box, so Tab stops only at the pinned one. */
function boxOf({ label, href, relation }: Box, { x, y }: Point): JSX.Element {
  const name = shown(label);
  return h(
    'a',
    { href, class: `box ${relation ?? ''}`, tabindex: relation === 'pinned' ? 0 : -1 },
    h('title', null, relation ? `${name}: ${RELATIONS[relation]}` : name),
    h('rect', { x, y, ...BOX, rx: 6 }),
    h('text', { x: x + 9, y: y + 17 }, clipped(name)),
  );
}

function classOf({ from, to, isDev }: Link, pinned: number): string {
  const relation = from === pinned ? 'dependency' : to === pinned ? 'user' : 'none';
  return `line ${isDev ? 'dev' : 'runtime'} ${pinned < 0 ? '' : relation}`;
}

function legendOf(isPinned: boolean): JSX.Element {
  const kinds = isPinned ? (['dependency', 'user', 'both'] as const) : [];
  return h(
    'ul',
    { class: 'legend' },
    h('li', null, h('i', { class: 'stroke' }), 'runtime'),
    h('li', null, h('i', { class: 'stroke dev' }), 'development only'),
    kinds.map((kind) => h('li', null, h('i', { class: `swatch ${kind}` }), RELATIONS[kind])),
  );
}

export function GraphBlock(props: {
  readonly drawing: Drawing;
  readonly caption: Cell;
}): JSX.Element {
  const { boxes, links } = props.drawing;
  const shape = JSON.stringify([boxes.length, links]);
  const { width, height, corners, paths } = useMemo(() => layOut(boxes.length, links), [shape]);
  const pinned = boxes.findIndex(({ relation }) => relation === 'pinned');
  const canvas = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const { current } = canvas;
    // With nothing pinned, the first column is where to start reading.
    const corner = corners[pinned] ?? corners.reduce((a, b) => (b.x < a.x ? b : a));
    if (!current) return;
    current.scrollLeft = corner.x - (current.clientWidth - BOX.width) / 2;
    current.scrollTop = corner.y - current.clientHeight / 2;
  }, [corners, pinned]);

  const arrow = {
    viewBox: '0 0 8 8',
    refX: 8,
    refY: 4,
    markerWidth: 7,
    markerHeight: 7,
    orient: 'auto',
  };
  return h(
    'figure',
    { class: 'card' },
    h('figcaption', null, legendOf(pinned >= 0), h('div', null, cellOf(props.caption))),
    h(
      'div',
      {
        class: 'canvas',
        ref: canvas,
        tabindex: 0,
        role: 'group',
        'aria-label': 'Graph of projects',
      },
      h(
        'svg',
        { width, height },
        h(
          'marker',
          { id: 'arrow', markerUnits: 'userSpaceOnUse', ...arrow },
          h('polygon', { points: '0,0 8,4 0,8' }),
        ),
        links.map((link, at) =>
          h('path', { class: classOf(link, pinned), d: curveOf(paths[at] ?? []) }),
        ),
        boxes.map((box, at) => boxOf(box, corners[at] ?? { x: 0, y: 0 })),
      ),
    ),
  );
}
