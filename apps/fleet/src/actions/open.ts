import type { Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { openPrograms } from '@codegenie/exec-allowlist';
import {
  absolutePath,
  cloneAround,
  loadFleet,
  loadSetup,
  openGit,
  type Fleet,
  type FleetGit,
  type Setup,
} from '@codegenie/fleet';
import { join } from 'node:path';
import type { FleetFlags } from '../commands/base';
import { ALLOWLIST } from '../allowlist';

export function openSetup({ env }: Host, { repos, config, codeRoot }: FleetFlags): Setup {
  return loadSetup({ env, repos, config, codeRoot });
}

export async function openFleet(host: Host, flags: FleetFlags): Promise<Fleet> {
  const list =
    flags.repos === '-' ? Buffer.concat((await host.openStdin().toArray()) as Buffer[]) : undefined;
  return loadFleet(openSetup(host, flags), { ...flags, list });
}

export function gitOf({ env }: Host): FleetGit {
  return openGit(openPrograms(ALLOWLIST, env), env);
}

export function storeOf({ places }: Pick<Setup, 'places'>, flag?: string): string {
  return absolutePath(flag ?? join(places.state, 'store'), '.', places.home);
}

/** The store of a command that writes to it. */
export function writableStoreOf(fleet: Fleet, flag?: string): string {
  const store = storeOf(fleet, flag);
  const clone = cloneAround(fleet, store);
  if (clone === undefined) return store;
  throw new CodegenieError(
    'OUTPUT_NOT_OURS',
    `the store ${store} is inside the clone ${clone}`,
    'give --store a folder of its own',
  );
}
