// The graph of projects: its core, all of it, or one project's neighbourhood.
import type { Project } from '../../data/report';
import { withoutImplied, type Drawing, type Link, type Relation } from '../../graph/drawing';
import { hrefOf, type Params } from '../../route';
import { distinct, groupedBy } from '../../rows';
import { link, note, numeral, table, type Block, type Cell, type View } from '../../view';
import type { Index } from './index';
import { neighbourTables } from './project';
import { searchProjects } from './projects';

/** More than these cannot be taken in at once, so at first only the most used are drawn. */
const FIRST_BOXES = 24;
/** Past these, a graph takes many seconds to lay out. */
const MOST_BOXES = 200;
/** Up to this many, every link gets a line. */
const FEW_LINKS = 30;

type Edge = { readonly from: string; readonly to: string; readonly isDev: boolean };

/** What examples and fixtures use is drawn only when one of them is pinned. */
function edgesOf({ data }: Index, { id: pinned, links }: Params): Edge[] {
  return data.projects
    .filter(({ id, role }) => role === 'main' || id === pinned)
    .flatMap(({ id: from, uses }) => uses.map(({ id: to, isDev }) => ({ from, to, isDev })))
    .filter(({ isDev }) => !isDev || links !== 'runtime');
}

function endsOf(edges: readonly Edge[]): string[] {
  return distinct(edges.flatMap(({ from, to }) => [from, to])).sort();
}

/** The links among the projects that most others use at runtime, and the pinned one. */
function amongMostUsed(edges: readonly Edge[], most: number, pinned: string | undefined): Edge[] {
  const users = groupedBy(edges, ({ to }) => to);
  const weightOf = (id: string): number =>
    (users.get(id) ?? []).reduce((sum, { isDev }) => sum + (isDev ? 1 : edges.length), 0);
  const ranked = endsOf(edges).sort((a, b) => weightOf(b) - weightOf(a));
  const kept = new Set([...ranked.slice(0, most), pinned]);
  const among = edges.filter(({ from, to }) => kept.has(from) && kept.has(to));
  // Where those have no link between them, any part of the graph says more than none.
  return among.length > 0 ? among : edges.slice(0, most);
}

function relationOf(id: string, pinned: string, edges: readonly Edge[]): Relation {
  if (id === pinned) return 'pinned';
  const isUsed = edges.some(({ from, to }) => from === pinned && to === id);
  const isUser = edges.some(({ from, to }) => from === id && to === pinned);
  if (isUsed) return isUser ? 'both' : 'dependency';
  return isUser ? 'user' : 'none';
}

function drawingOf(index: Index, edges: readonly Edge[], params: Params): Drawing {
  const { id: pinned, show, links: kinds } = params;
  const ids = endsOf(edges);
  const positions = new Map(ids.map((id, at) => [id, at]));
  const links = edges.map(({ from, to, isDev }): Link => ({
    from: positions.get(from) ?? 0,
    to: positions.get(to) ?? 0,
    isDev,
  }));
  return {
    boxes: ids.map((id) => ({
      label: index.labelOf(id),
      href: hrefOf('graph', { id, show, links: kinds }),
      relation: pinned === undefined ? undefined : relationOf(id, pinned, edges),
    })),
    links: show === 'near' || links.length <= FEW_LINKS ? links : withoutImplied(links),
  };
}

function graphBlock(index: Index, params: Params): Block {
  const { id: pinned, show, links } = params;
  const all = edgesOf(index, params);
  const edges =
    show === 'near'
      ? all.filter(({ from, to }) => from === pinned || to === pinned)
      : amongMostUsed(all, show === 'all' ? MOST_BOXES : FIRST_BOXES, pinned);
  if (edges.length === 0) {
    const content = `No manifest or import that was read links ${show === 'near' ? 'it' : 'one project here'} to another.`;
    return { kind: 'text', content };
  }
  const drawing = drawingOf(index, edges, params);
  const total = endsOf(all).length;
  const implied = edges.length - drawing.links.length;
  const more = total > MOST_BOXES ? `Draw ${MOST_BOXES}.` : 'Draw all.';
  const caption = [
    show !== 'near' &&
      drawing.boxes.length < total && [
        `These are the most used of ${numeral(total)} linked projects. The search finds any.`,
        show !== 'all' && link(more, hrefOf('graph', { id: pinned, links, show: 'all' })),
      ],
    implied > 0 &&
      `${numeral(implied)} links that others imply have no line; a neighbourhood has all of its own.`,
  ];
  return { kind: 'graph', caption, drawing };
}

function choicesFor({ id, name }: Project, { show, links }: Params): Cell {
  return [
    'Pinned:',
    link(name, hrefOf('project', { id })),
    '·',
    show === 'near'
      ? link('Show the wider graph', hrefOf('graph', { id, links }))
      : link('Show only its neighbourhood', hrefOf('graph', { id, links, show: 'near' })),
    '·',
    link('Unpin', hrefOf('graph', { links })),
  ];
}

export function graphView(index: Index, given: Params): View {
  const pinned = index.projects.get(given.id ?? '');
  const show = given.show === 'near' && !pinned ? undefined : given.show;
  const params: Params = { ...given, id: pinned?.id, show };
  const found = params.q ? searchProjects(index.data.projects, params.q) : [];
  const hrefFor = ({ id }: Project): string =>
    hrefOf('graph', { id, show: 'near', links: params.links });
  const results = table(
    'Pin a project',
    found,
    { Project: (project) => [link(project.name, hrefFor(project)), note(project.id)] },
    { first: 5, empty: params.q && 'No project matches.' },
  );
  return {
    title: 'Graph',
    lead: pinned
      ? choicesFor(pinned, params)
      : 'An arrow leads from a project to one that it uses. Choose one to pin it.',
    filter: 'Find a project, and press Enter',
    facets: [{ name: 'links', any: 'All links', values: ['runtime'] }],
    best: found[0] && hrefFor(found[0]),
    blocks: [results, graphBlock(index, params), ...(pinned ? neighbourTables(index, pinned) : [])],
  };
}
