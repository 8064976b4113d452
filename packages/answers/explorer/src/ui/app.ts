// The whole page for one address. It holds no state of its own: every change goes through `go`.
import { h, type ComponentChildren, type JSX } from 'preact';
import { hrefOf, type Params, type Route } from '../route';
import { counted, link, type Block, type Facet, type Site, type View } from '../view';
import { plainBlock } from './blocks';
import { cellOf, shown } from './cell';
import { GraphBlock } from './graph';
import { TableBlock } from './table';

/** `refine` changes the present entry of the history, and `search` adds one. Both leave the focus alone. */
export type Move = 'visit' | 'search' | 'refine';

interface Props {
  readonly site: Site;
  readonly route: Route;
  readonly view: View;
  readonly go: (href: string, move: Move) => void;
}

const ROWS = 'rows.';

export function viewAt(site: Site, { view, params }: Route): View {
  const content = [
    'This page has nothing at that address.',
    link('Go to the overview.', hrefOf('')),
  ];
  return site.viewOf(view, params) ?? { title: 'Not found', blocks: [{ kind: 'text', content }] };
}

/** Another filter starts at the first rows again. */
function refiltered({ view, params }: Route, changes: Params): string {
  const kept = Object.entries(params).filter(([name]) => !name.startsWith(ROWS));
  return hrefOf(view, { ...Object.fromEntries(kept), ...changes });
}

function valueOf({ currentTarget }: Event): string {
  return (currentTarget as HTMLInputElement | HTMLSelectElement).value;
}

function searchBoxOf({ site, route, view, go }: Props): JSX.Element {
  const isOwn = view.filter !== undefined || route.params.q !== undefined;
  const hint = view.filter ?? site.searchHint;
  return h('input', {
    type: 'search',
    'aria-label': hint,
    placeholder: hint,
    autocomplete: 'off',
    spellcheck: false,
    value: route.params.q ?? '',
    onInput(event: Event): void {
      const q = valueOf(event);
      if (isOwn) go(refiltered(route, { q }), 'refine');
      else go(hrefOf('', { q }), 'search');
    },
    onKeyDown({ key }: KeyboardEvent): void {
      if (key === 'Enter' && route.params.q && view.best !== undefined) go(view.best, 'visit');
    },
  });
}

function facetOf({ name, any, values }: Facet, { route, go }: Props): JSX.Element {
  const chosen = route.params[name] ?? '';
  const option = (value: string, text: string): JSX.Element =>
    h('option', { value, selected: value === chosen }, shown(text));
  return h(
    'select',
    {
      key: name,
      'aria-label': `Filter by ${name}`,
      value: chosen,
      onChange: (event: Event): void => go(refiltered(route, { [name]: valueOf(event) }), 'refine'),
    },
    option('', any),
    values.map((value) => option(value, value)),
  );
}

function blockOf(block: Block, { route: { view, params }, go }: Props): ComponentChildren {
  if (block.kind === 'graph') return h(GraphBlock, { key: 'graph', ...block });
  if (block.kind !== 'table') return plainBlock(block);
  const name = ROWS + block.title.toLowerCase().replaceAll(' ', '-');
  return h(TableBlock, {
    key: name,
    table: block,
    limit: Math.max(block.first, Number(params[name]) || 0),
    onMore: (limit) => go(hrefOf(view, { ...params, [name]: String(limit) }), 'refine'),
  });
}

/** For a screen reader, which does not see the rows change. */
function statusOf({ route, view }: Props): string {
  const first = view.blocks.find((block) => block.kind === 'table' && block.count > 0);
  if (route.params.q === undefined) return '';
  return first?.kind === 'table' ? `${first.title}: ${counted(first.count, 'row')}` : 'No rows';
}

export function App(props: Props): ComponentChildren {
  const { site, route, view } = props;
  const tabs = site.tabs.map(([title, ...views]) =>
    h(
      'a',
      {
        href: hrefOf(views[0] ?? ''),
        'aria-current': views.includes(route.view) ? 'page' : undefined,
      },
      title,
    ),
  );
  return [
    h(
      'header',
      null,
      h('h1', null, shown(site.name)),
      h('div', { class: 'lead' }, cellOf(site.lead)),
      h('nav', { 'aria-label': 'Views' }, tabs),
      h(
        'div',
        { class: 'filters', role: 'search' },
        searchBoxOf(props),
        view.facets?.map((facet) => facetOf(facet, props)),
      ),
      h('div', { class: 'unseen', role: 'status' }, statusOf(props)),
    ),
    h(
      'main',
      { key: route.view === 'graph' ? 'graph' : `${route.view} ${route.params.id ?? ''}` },
      h('h2', { tabindex: -1 }, shown(view.title)),
      h('div', { class: 'lead' }, cellOf(view.lead)),
      view.blocks.map((block) => blockOf(block, props)),
    ),
  ];
}
