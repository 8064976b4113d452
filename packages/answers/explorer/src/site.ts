import type { FleetData } from './data/fleet';
import type { ReportData } from './data/report';
import type { Site } from './view';
import { fleetSite } from './views/fleet/site';
import { reportSite } from './views/report/site';

export type PageData = ReportData | FleetData;

export function siteOf(data: PageData): Site {
  return data.page === 'report' ? reportSite(data) : fleetSite(data);
}
