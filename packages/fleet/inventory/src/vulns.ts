// Advisories against the inventory. It is an entry point of its own, so that any other search loads none of it.
export type { FleetFinding, FleetVulns, VulnsOptions } from './vulns/answer';
export { matchesAt, searchWithAdvisories, withAdvisories } from './vulns/condition';
export { fleetVulns } from './vulns/fleet-vulns';
export { vulnerabilitiesOf } from './vulns/for-page';
export { requireAdvisories, requireAdvisory } from './vulns/required';
