import type { AdvisoryStore } from '@codegenie/advisories';
import { vulnerabilitiesForPage } from '@codegenie/answers/vulns';
import type { Vulnerabilities } from '@codegenie/explorer';
import type { Repository } from '@codegenie/fleet';
import { ECOSYSTEMS } from '../rows';
import type { VulnsOptions } from './answer';
import { fleetVulns } from './fleet-vulns';

/** What `inventoryPage` shows of the fleet's vulnerabilities. */
export async function vulnerabilitiesOf(
  store: string,
  repositories: readonly Repository[],
  advisories: AdvisoryStore | undefined,
  options: Pick<VulnsOptions, 'folder' | 'now'> = {},
): Promise<Vulnerabilities> {
  const found = await fleetVulns(store, repositories, advisories, options);
  const checked = ECOSYSTEMS.filter((id) => advisories?.coverageOf(id));
  return vulnerabilitiesForPage(found, checked);
}
