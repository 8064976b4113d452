import { CodegenieError } from '@codegenie/errors';
import { Option } from 'clipanion';

export interface ServerFlags {
  readonly address?: string;
  readonly namespace?: string;
  readonly taskQueue?: string;
  readonly tls?: boolean;
  readonly apiKeyEnv?: string;
}

type Text = string | undefined;

/** What `gather` and `worker` both take to find Temporal. */
export const serverOption = {
  address: (): Text =>
    Option.String('--address', {
      description: "<host:port> Temporal's server; by default 127.0.0.1:7233",
    }),
  namespace: (): Text =>
    Option.String('--namespace', {
      description: '<name> Temporal\'s namespace; by default "default"',
    }),
  taskQueue: (): Text =>
    Option.String('--task-queue', {
      description: '<name> Temporal\'s task queue; by default "codegenie-fleet"',
    }),
  tls: (): boolean | undefined =>
    Option.Boolean('--tls', { description: 'Connect to Temporal over TLS' }),
  apiKeyEnv: (): Text =>
    Option.String('--api-key-env', {
      description: "<name> The environment variable with Temporal's API key; implies --tls",
    }),
};

export function serverFlagsOf(flags: ServerFlags): ServerFlags {
  const { address, namespace, taskQueue, tls, apiKeyEnv } = flags;
  if (address === undefined || /^(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?$/i.test(address))
    return { address, namespace, taskQueue, tls, apiKeyEnv };
  throw new CodegenieError(
    'BAD_USAGE',
    '--address is not a host and a port',
    'write it as 127.0.0.1:7233, with no scheme',
  );
}
