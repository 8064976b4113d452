import { counted, inert, type Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { absolutePath, addToList, countDistinct, findClones, type Setup } from '@codegenie/fleet';
import type { FleetFlags } from '../commands/base';
import { openSetup } from './open';

function clonesIn(setup: Setup, folder: string | undefined): string[] {
  const root = absolutePath(folder ?? setup.surroundings.codeRoot, '.', setup.places.home);
  const found = findClones(root, setup);
  if (found.length > 0) return found;
  throw new CodegenieError(
    'NOT_FOUND',
    `there are no clones in ${root}`,
    'give the folder that holds them, at most four levels up',
  );
}

async function ownedBy(host: Host, setup: Setup, org: string): Promise<string[]> {
  const { githubOf } = await import('./github');
  const found = await githubOf(host, setup, (message) =>
    host.stderr.write(`warning: ${message}\n`),
  ).ownedBy(org);
  if (found.ok && found.value.length > 0) return found.value;
  throw new CodegenieError(
    'NOT_FOUND',
    `${setup.surroundings.githubHost} shows you no repositories of "${org}"`,
    'check the name, and "gh auth status"',
  );
}

export async function runInit(
  host: Host,
  flags: FleetFlags,
  { folder, org }: { readonly folder?: string; readonly org?: string },
): Promise<number> {
  if (flags.repos === '-')
    throw new CodegenieError('BAD_USAGE', 'init writes a file', 'give --repos a path');
  const setup = openSetup(host, flags);
  const found = [
    ...(org === undefined || folder !== undefined ? clonesIn(setup, folder) : []),
    ...(org === undefined ? [] : await ownedBy(host, setup, org)),
  ];
  const added = addToList(setup, found);
  host.stdout.write(
    `found ${counted(countDistinct(setup, found), 'repository', 'repositories')}, and added ${added.length} to ${inert(setup.listPath)}\n`,
  );
  return 0;
}
