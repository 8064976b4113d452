import { counted, inert, type Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { absolutePath, addToList, findClones } from '@codegenie/fleet';
import type { FleetFlags } from '../commands/base';
import { openSetup } from './open';

export function runInit(host: Host, flags: FleetFlags, folder: string | undefined): number {
  if (flags.repos === '-')
    throw new CodegenieError('BAD_USAGE', 'init writes a file', 'give --repos a path');
  const setup = openSetup(host, flags);
  const root = absolutePath(folder ?? setup.surroundings.codeRoot, '.', setup.places.home);
  const found = findClones(root, setup);
  if (found.length === 0)
    throw new CodegenieError(
      'NOT_FOUND',
      `there are no clones in ${root}`,
      'give the folder that holds them, at most four levels up',
    );
  const added = addToList(setup, found);
  host.stdout.write(
    `found ${counted(found.length, 'repository', 'repositories')}, and added ${added.length} to ${inert(setup.listPath)}\n`,
  );
  return 0;
}
