import type { FleetData } from '../../data/fleet';
import { hrefOf, type Params } from '../../route';
import { link, numeral, type Cell, type Site, type View } from '../../view';
import { unlistedView, vulnerabilitiesView, vulnerabilityView } from '../vulnerabilities';
import { itemView } from './item';
import { itemsView } from './items';
import { overviewView, repositoriesCounted, unknownView } from './overview';
import { repositoriesView, repositoryView } from './repositories';

type Viewer = (params: Params) => View | undefined;

function coverageOf({ repositories }: FleetData): Cell {
  const days = repositories.flatMap(({ gatheredAt }) => gatheredAt?.slice(0, 10) ?? []).sort();
  const [first] = days;
  const last = days.at(-1) ?? '';
  const text = `${numeral(days.length)} of ${repositoriesCounted(repositories.length)}`;
  const when = first === last ? `on ${first}` : `from ${first ?? ''} to ${last}`;
  return [link(text, hrefOf('repositories')), first !== undefined && `gathered ${when}`];
}

export function fleetSite(data: FleetData): Site {
  const { vulnerabilities } = data;
  const views = new Map<string, Viewer>([
    ['', (params): View | undefined => overviewView(data, params)],
    ['repositories', (params): View | undefined => repositoriesView(data, params)],
    ['repository', (params): View | undefined => repositoryView(data, params)],
    ['vulnerabilities', (params): View | undefined => vulnerabilitiesView(data, params)],
    ['vulnerability', ({ id = '' }): View | undefined => vulnerabilityView(vulnerabilities, id)],
    ['unknown', (): View | undefined => unknownView(data)],
  ]);
  for (const kind of ['package', 'runtime', 'image', 'action'] as const) {
    views.set(`${kind}s`, (params) => itemsView(data, kind, params));
    views.set(
      kind,
      (params) => itemView(data, kind, params) ?? unlistedView(vulnerabilities, params.id ?? ''),
    );
  }
  return {
    name: 'Fleet inventory',
    lead: coverageOf(data),
    searchHint: 'Search packages (name@range), images, repositories and advisories',
    tabs: [
      ['Overview', ''],
      ['Repositories', 'repositories', 'repository'],
      ['Packages', 'packages', 'package'],
      ['Vulnerabilities', 'vulnerabilities', 'vulnerability'],
      ['Runtimes', 'runtimes', 'runtime'],
      ['Images', 'images', 'image'],
      ['Actions', 'actions', 'action'],
      ['Not known', 'unknown'],
    ],
    viewOf: (view, params) => views.get(view)?.(params),
  };
}
