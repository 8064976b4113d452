import type { ReportData } from '../../data/report';
import type { Params } from '../../route';
import { code, note, type Site, type View } from '../../view';
import { unlistedView, vulnerabilitiesView, vulnerabilityView } from '../vulnerabilities';
import { ciView, deploymentView, ownersView } from './delivery';
import { graphView } from './graph';
import { indexOf } from './index';
import { overviewView, unknownView } from './overview';
import { packagesView, packageView } from './packages';
import { projectsView, projectView } from './projects';

export function reportSite(data: ReportData): Site {
  const index = indexOf(data);
  const views = new Map<string, (params: Params) => View | undefined>([
    ['', (params) => overviewView(index, params)],
    ['projects', (params) => projectsView(index, params)],
    ['project', ({ id = '' }) => projectView(index, id)],
    ['graph', (params) => graphView(index, params)],
    ['packages', (params) => packagesView(index, params)],
    ['package', ({ id = '' }) => packageView(index, id) ?? unlistedView(data.vulnerabilities, id)],
    ['vulnerabilities', (params) => vulnerabilitiesView(data.vulnerabilities, params)],
    ['vulnerability', ({ id = '' }) => vulnerabilityView(data.vulnerabilities, id)],
    ['ci', (params) => ciView(index, params)],
    ['deployment', (params) => deploymentView(index, params)],
    ['owners', (params) => ownersView(index, params)],
    ['unknown', () => unknownView(index)],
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
