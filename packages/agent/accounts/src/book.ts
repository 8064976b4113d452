import { userFolders } from '@codegenie/config';
import type { Environment } from '@codegenie/exec-allowlist';
import { join } from 'node:path';
import { openHealthStore, type HealthStore } from './health';
import { openRegistry, type Registry } from './registry';

/** A user's accounts and what is known of their health. */
export interface AccountBook {
  readonly registry: Registry;
  readonly health: HealthStore;
}

/** They are data, not cache: the homes hold logins and history. */
export function openAccounts(env: Environment): AccountBook {
  const folder = join(userFolders(env).data, 'accounts');
  return { registry: openRegistry(folder), health: openHealthStore(folder) };
}
