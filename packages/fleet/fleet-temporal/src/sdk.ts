import { CodegenieError, messageOf } from '@codegenie/errors';
import { kindOf } from '@codegenie/safe-fs';
// eslint-disable-next-line no-restricted-imports -- The SDK is found at run time, so that no bundle holds it.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { Sdk, Server } from './binding';

const PROTOCOL: Sdk['protocol'] = 1;

function isSdk(loaded: unknown): loaded is Sdk {
  return Reflect.get(Object(loaded), 'protocol') === PROTOCOL;
}

/** Loads the binding in `folder`, which is this package's in a clone. `hint` says how to install it. */
export function loadSdk(folder: string, hint: string): Sdk {
  const inSdk = (path: string): string => resolve(folder, 'sdk', path);
  if (kindOf(inSdk('node_modules/@temporalio/worker')) === 'missing')
    throw new CodegenieError('NOT_FOUND', 'the optional Temporal engine is not installed', hint);
  const loaded: unknown = createRequire(inSdk('index.js'))('./index.js');
  if (isSdk(loaded)) return loaded;
  throw new CodegenieError(
    'NOT_FOUND',
    `the Temporal engine in ${folder} is of another version of codegenie`,
    hint,
  );
}

/** Gives any failure of `call` as the server's, with what to check. */
export async function onServer<Value>(server: Server, call: () => Promise<Value>): Promise<Value> {
  try {
    return await call();
  } catch (error) {
    const cause = error instanceof Error && error.cause ? `: ${messageOf(error.cause)}` : '';
    throw new CodegenieError(
      'ENGINE_UNAVAILABLE',
      `cannot use namespace "${server.namespace}" of Temporal at ${server.address}: ${messageOf(error)}${cause}`,
      'check --address, --namespace, --tls and --api-key-env, or start a server with "temporal server start-dev"',
      { cause: error },
    );
  }
}
