import type { ReportData } from '../../data/report';
import type { Params } from '../../route';
import { code, note, type Site, type View } from '../../view';
import { unlistedView, vulnerabilitiesView, vulnerabilityView } from '../vulnerabilities';
import { ciView, deploymentView, ownersView } from './delivery';
import { graphView } from './graph';
import { indexOf } from './index';
import { overviewView, unknownView } from './overview';
import { packageView } from './package';
import { packagesView } from './packages';
import { projectView } from './project';
import { projectsView } from './projects';
import { uncheckedAmong } from './unknown';

export function reportSite(data: ReportData): Site {
  const index = indexOf(data);
  const views = new Map<string, (params: Params) => View | undefined>([
    ['', (params): View | undefined => overviewView(index, params)],
    ['projects', (params): View | undefined => projectsView(index, params)],
    ['project', ({ id = '' }): View | undefined => projectView(index, id)],
    ['graph', (params): View | undefined => graphView(index, params)],
    ['packages', (params): View | undefined => packagesView(index, params)],
    [
      'package',
      ({ id = '' }): View | undefined =>
        packageView(index, id) ?? unlistedView(data.vulnerabilities, id),
    ],
    [
      'vulnerabilities',
      (params): View | undefined => vulnerabilitiesView(data, params, uncheckedAmong(data.copies)),
    ],
    [
      'vulnerability',
      ({ id = '' }): View | undefined => vulnerabilityView(data.vulnerabilities, id),
    ],
    ['ci', (params): View | undefined => ciView(index, params)],
    ['deployment', (params): View | undefined => deploymentView(index, params)],
    ['owners', (params): View | undefined => ownersView(index, params)],
    ['unknown', (): View | undefined => unknownView(index)],
  ]);
  return {
    name: data.name,
    lead: [
      data.purpose,
      data.commit !== null && note(['The work tree at', code(data.commit.slice(0, 12))]),
    ],
    searchHint: 'Search projects, packages (name@range) and advisories',
    tabs: [
      ['Overview', ''],
      ['Projects', 'projects', 'project'],
      ['Graph', 'graph'],
      ['Packages', 'packages', 'package'],
      ['Vulnerabilities', 'vulnerabilities', 'vulnerability'],
      ['CI', 'ci'],
      ['Deployment', 'deployment'],
      ['Owners', 'owners'],
      ['Not known', 'unknown'],
    ],
    viewOf: (view, params) => views.get(view)?.(params),
  };
}
