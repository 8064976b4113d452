export type { Doubt, Flaw, Vulnerabilities } from './data/common';
export type { FleetData, Item, Member, Version } from './data/fleet';
export type { Copy, Deployed, Pin, Project, ReportData } from './data/report';
export { encodeUse, type Use } from './data/uses';
export { explorerPage } from './page';
