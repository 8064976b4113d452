import { openAdvisories } from '@codegenie/advisories';
import { counted, inert, type Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { absolutePath, FleetExit, type Fleet } from '@codegenie/fleet';
import { inventoryPage } from '@codegenie/inventory';
import { vulnerabilitiesOf } from '@codegenie/inventory/vulns';
import { isInside, kindOf, writeFileAtomically } from '@codegenie/safe-fs';
import { build } from '../build';
import type { FleetFlags } from '../commands/base';
import { warnOf } from '../output/problems';
import { advisoriesOf } from './advisories';
import { openFleet, storeOf } from './open';

const DEFAULT_NAME = 'fleet-inventory.html';

/** A clone's work tree gains a file only if the user names it. */
function targetOf({ repositories, places }: Fleet, output: string | undefined): string {
  const path = absolutePath(output ?? DEFAULT_NAME, process.cwd(), places.home);
  if (kindOf(path) === 'folder')
    throw new CodegenieError('BAD_USAGE', `${path} is a folder`, 'give -o the name of a file');
  const around = repositories.find(({ clone }) => clone !== undefined && isInside(clone, path));
  if (output === undefined && around)
    throw new CodegenieError(
      'BAD_USAGE',
      `${DEFAULT_NAME} would be written in your clone of ${around.name}`,
      'say where it goes with -o',
    );
  return path;
}

export async function runInventory(
  host: Host,
  flags: FleetFlags,
  request: { readonly output?: string; readonly store?: string; readonly advisories?: string },
): Promise<number> {
  const fleet = await openFleet(host, flags);
  const path = request.output === '-' ? undefined : targetOf(fleet, request.output);
  const store = storeOf(fleet, request.store);
  const advisories = openAdvisories(advisoriesOf(fleet, request.advisories));
  const vulnerabilities = await vulnerabilitiesOf(store, fleet.repositories, advisories, {
    folder: request.advisories,
  }).finally(() => advisories?.close());
  const options = { store, toolVersion: build.version, vulnerabilities };
  const { html, covered, problems } = inventoryPage(fleet, options);
  if (path !== undefined) writeFileAtomically(path, html);
  warnOf(host, problems);
  const total = counted(fleet.repositories.length, 'repository', 'repositories');
  host.stdout.write(
    path === undefined ? html : `wrote ${inert(path)}, from ${covered} of ${total}\n`,
  );
  return problems.length > 0 ? FleetExit.Skipped : FleetExit.Clean;
}
