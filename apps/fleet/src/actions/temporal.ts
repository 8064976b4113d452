import type { Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import type { Run } from '@codegenie/fleet';
import { loadSdk, temporalEngine, type Sdk, type Server } from '@codegenie/fleet-temporal';
import type { Engine } from '@codegenie/inventory';
import { kindOf } from '@codegenie/safe-fs';
import { join } from 'node:path';
import { APP_FOLDER } from '../allowlist';
import type { ServerFlags } from '../commands/server';
import { cleaningUpOnSignal } from './signals';

const PACKAGE = 'packages/fleet/fleet-temporal';

export interface TemporalRequest extends ServerFlags {
  readonly pageSize?: number;
  readonly workerTimeout?: number;
}

function sdkOf({ env }: Host): Sdk {
  const own = join(APP_FOLDER, '../..');
  const clone = env.CODEGENIE_CLONE || own;
  const hint =
    kindOf(join(clone, PACKAGE, 'sdk')) === 'folder'
      ? `run "npm run setup:temporal" in ${clone}`
      : 'run "npm run setup:temporal" in a clone of codegenie, and set CODEGENIE_CLONE to that folder';
  return loadSdk(join(clone, PACKAGE), hint);
}

function serverOf({ env }: Host, flags: ServerFlags): Server {
  const apiKey = flags.apiKeyEnv === undefined ? undefined : env[flags.apiKeyEnv];
  // The name is not repeated, as it may be the key itself.
  if (flags.apiKeyEnv !== undefined && !apiKey) {
    throw new CodegenieError(
      'BAD_USAGE',
      'the variable that --api-key-env names is not set',
      "export the key, and give the variable's name",
    );
  }
  return {
    address: flags.address ?? '127.0.0.1:7233',
    namespace: flags.namespace ?? 'default',
    taskQueue: flags.taskQueue ?? 'codegenie-fleet',
    tls: flags.tls === true || apiKey !== undefined,
    apiKey,
  };
}

export function openTemporal(host: Host, flags: ServerFlags): { server: Server; sdk: Sdk } {
  return { server: serverOf(host, flags), sdk: sdkOf(host) };
}

/** Fails at once if the engine is not installed, before any run is recorded. */
export function remoteEngine(
  host: Host,
  { pageSize, workerTimeout, ...flags }: TemporalRequest,
  inFlight: number | undefined,
): (run: Run, store: string) => Engine {
  const { sdk, server } = openTemporal(host, flags);
  const workerTimeoutMs = workerTimeout === undefined ? undefined : 1000 * workerTimeout;
  return ({ reporter }, store) => {
    const warn = (message: string): void => reporter.warn(message);
    const options = { store, inFlight, pageSize, workerTimeoutMs, warn };
    return (jobs, onResult) =>
      cleaningUpOnSignal((signal) =>
        temporalEngine(sdk, server, { ...options, signal })(jobs, onResult),
      );
  };
}
