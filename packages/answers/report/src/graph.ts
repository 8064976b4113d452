import { sortedBy } from '@codegenie/probes/facts';
import { inRows, layersOf, linksIn, type Needs } from './layout';
import { markup, type Content, type Markup } from './markup';

export interface GraphNode {
  readonly label: string;
  readonly detail: string;
  /** Said in full on hover and on focus. */
  readonly description: string;
  readonly color: number;
  /** Marked out in a large graph, whose lines are too many to show it. */
  readonly isHub: boolean;
}

const WIDTH = 1040;
const MARGIN = 4;
const CAPTION_HEIGHT = 28;
const MOST_ROOMY_NODES = 40;
const MOST_BOLD_EDGES = 80;
/** `letters` is how many fit in a box, whose font is monospaced so that this can be known. */
const ROOMY = { columns: 4, width: 240, height: 48, gap: 16, layerGap: 44, letters: 27 };
const DENSE = { columns: 4, width: 252, height: 22, gap: 5, layerGap: 22, letters: 35 };

type Scale = typeof ROOMY;
/** The middle of a box's top side. */
type Point = { readonly x: number; readonly y: number };

function arrange(
  needs: Needs,
  scale: Scale,
): { points: Point[]; height: number; caption: Content } {
  const { layers, loners } = layersOf(needs);
  const points: Point[] = [];
  let y = MARGIN;
  function put(nodes: readonly number[]): void {
    for (const row of inRows(nodes, scale.columns)) {
      row.forEach((node, column) => {
        points[node] = {
          x: WIDTH / 2 + (column - (row.length - 1) / 2) * (scale.width + scale.gap),
          y,
        };
      });
      y += scale.height + scale.gap;
    }
    y += scale.layerGap - scale.gap;
  }
  layers.forEach(put);
  const hasBoth = layers.length > 0 && loners.length > 0;
  const caption =
    hasBoth &&
    markup`<text class="band" x="${WIDTH / 2}" y="${y + 8}">No manifest links these to another project</text>`;
  if (hasBoth) y += CAPTION_HEIGHT;
  if (loners.length > 0) put(loners);
  return { points, height: y - scale.layerGap + MARGIN, caption };
}

/** Names that share a start differ at their ends, so the middle goes. */
function clipped(text: string, most: number): string {
  const letters = Array.from(text);
  const head = Math.floor(most / 4);
  if (letters.length <= most) return text;
  return `${letters.slice(0, head).join('')}…${letters.slice(head + 1 - most).join('')}`;
}

function curve(from: Point, to: Point, { height }: Scale): string {
  const start = from.y > to.y ? from.y : from.y + height;
  const end = from.y < to.y ? to.y : to.y + height;
  const middle = from.y === to.y ? end + 20 : (start + end) / 2;
  return `M${from.x} ${start}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${end}`;
}

function box(node: GraphNode, index: number, { x, y }: Point, scale: Scale): Markup {
  const { width, height, letters } = scale;
  const line = scale === ROOMY ? 16 : height / 2;
  const detail =
    scale === ROOMY &&
    markup`<text class="detail" x="24" y="37">${clipped(node.detail, 30)}</text>`;
  return markup`<g class="node${node.isHub && ' hub'}" data-node="${index}" role="img" transform="translate(${x - width / 2} ${y})"><title>${node.description}</title><rect width="${width}" height="${height}" rx="6"/><circle class="c${node.color}" cx="${line - 2}" cy="${line}" r="3.5"/><text x="${line + 8}" y="${line + 4}">${clipped(node.label, letters)}</text>${detail}</g>\n`;
}

/** Boxes in layers, each above what it needs. A layer that is too wide wraps, so text keeps its size. */
export function drawGraph(nodes: readonly GraphNode[], needs: Needs): Markup {
  const scale = nodes.length > MOST_ROOMY_NODES ? DENSE : ROOMY;
  const { points, height, caption } = arrange(needs, scale);
  const at = (node: number): Point => points[node] ?? { x: 0, y: 0 };
  const links = linksIn(needs, (node) => at(node).y);
  const edges = links.map(
    ({ from, to, isImplied }) =>
      markup`<path${isImplied && markup` class="implied"`} data-from="${from}" data-to="${to}" d="${curve(at(from), at(to), scale)}"/>`,
  );
  const isTangled = links.filter(({ isImplied }) => !isImplied).length > MOST_BOLD_EDGES;
  // In reading order, which the arrow keys follow.
  const boxes = sortedBy(nodes.keys(), (node) => [at(node).y, at(node).x]).map((index) => {
    const node = nodes[index];
    return node && box(node, index, at(index), scale);
  });
  const classes = `${scale === DENSE ? 'dense' : 'roomy'}${isTangled ? ' tangled' : ''}`;
  return markup`<svg id="graph" class="${classes}" viewBox="0 0 ${WIDTH} ${height}" role="group" aria-label="Project graph">
<defs><marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" markerUnits="userSpaceOnUse" orient="auto"><polygon points="0,0 8,4 0,8"/></marker></defs>
${edges}${caption}${boxes}</svg>`;
}
