// Boxes stand in columns, users to the left. dagre orders them, and leaves a slot for each link that
// passes a column. A line goes level through its slot and bends only between columns, so it crosses no box.
import { graphlib, layout } from '@dagrejs/dagre';
import type { Link } from './drawing';

export const BOX = { width: 220, height: 26 };
const GAP = { columns: 52, boxes: 8, lines: 6 };
const MARGIN = 12;
/** A link that goes back meets its boxes lower down, so that the two of a cycle stay apart. */
const BACK_OFFSET = 7;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** The top left corner of each box. */
  readonly corners: readonly Point[];
  /** For each link, its stretches in turn: across a gap, through a column, across a gap, and so on. */
  readonly paths: readonly (readonly Point[])[];
}

function pathOf(from: Point, to: Point, slots: readonly Point[]): Point[] {
  const side = Math.sign(to.x - from.x);
  const half = (side * BOX.width) / 2;
  const offset = side < 0 ? BACK_OFFSET : 0;
  return [
    { x: from.x + half, y: from.y + offset },
    ...slots.flatMap(({ x, y }) => [
      { x: x - half, y },
      { x: x + half, y },
    ]),
    { x: to.x - half, y: to.y + offset },
  ];
}

export function layOut(count: number, links: readonly Link[]): Layout {
  const graph = new graphlib.Graph();
  const spacing = { ranksep: GAP.columns, nodesep: GAP.boxes, edgesep: GAP.lines };
  graph.setGraph({ rankdir: 'LR', marginx: MARGIN, marginy: MARGIN, ...spacing });
  for (let node = 0; node < count; node += 1) graph.setNode(String(node), { ...BOX });
  for (const { from, to, isDev } of links)
    graph.setEdge(String(from), String(to), { weight: isDev ? 1 : 2 });
  layout(graph);

  const centreOf = (node: number): Point => graph.node(String(node)) as Point;
  const centres = Array.from({ length: count }, (_, node) => centreOf(node));
  const columns = new Set(centres.map(({ x }) => x));
  const paths = links.map(({ from, to }) => {
    const { points } = graph.edge(String(from), String(to)) as { points: Point[] };
    const slots = points.slice(1, -1).filter(({ x }) => columns.has(x));
    return pathOf(centreOf(from), centreOf(to), slots);
  });
  const corners = centres.map(({ x, y }) => ({ x: x - BOX.width / 2, y: y - BOX.height / 2 }));
  const all = [...centres, ...paths.flat()];
  // A slot may lie above or below every box.
  const top = all.reduce((least, { y }) => Math.min(least, y), Infinity) - BOX.height / 2 - MARGIN;
  const lowered = ({ x, y }: Point): Point => ({ x, y: y - top });
  return {
    width: centres.reduce((most, { x }) => Math.max(most, x), 0) + BOX.width / 2 + MARGIN,
    height: all.reduce((most, { y }) => Math.max(most, y), 0) - top + BOX.height / 2 + MARGIN,
    corners: corners.map(lowered),
    paths: paths.map((path) => path.map(lowered)),
  };
}
