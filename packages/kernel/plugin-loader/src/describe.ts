import { err, ok, type Result } from '@codegenie/errors';
import { createRegistry, isJsonObject, toDiagnostic, type Logger } from '@codegenie/probe-contract';
import { toProbe } from './plugin-probe';
import type { Descriptor } from './protocol';
import type { PluginRejected } from './rejection';
import type { VerifiedPlugin } from './verify-plugins';

const IMPORT_MEMORY_MB = 200;
const IMPORT_TIMEOUT_SECONDS = 10;

export interface DescribeOptions {
  /** Keeps descriptors by tree digest, so that a cached run starts no process. `stamp` names the code that fills in their defaults. */
  readonly descriptorCache?: {
    readonly stamp: string;
    read(name: string): Buffer | undefined;
    write(name: string, body: Uint8Array): Promise<void>;
  };
  /** 10 by default. */
  readonly importTimeoutSeconds?: number;
  readonly logger?: Logger<string>;
}

/** As in a manifest's scope, `TypeScript` means `typescript`. */
function withPlainLanguages(descriptor: Descriptor): Descriptor {
  const appliesToLanguages = descriptor.appliesToLanguages.map((name) => name.toLowerCase());
  return { ...descriptor, appliesToLanguages };
}

function checked(plugin: VerifiedPlugin, value: unknown): Result<Descriptor[], string> {
  if (!Array.isArray(value) || !value.every(isJsonObject)) return err('it gave no list of probes');
  const descriptors = value as unknown as Descriptor[];
  try {
    for (const descriptor of descriptors) createRegistry([toProbe(plugin, descriptor)]);
    return ok(descriptors.map(withPlainLanguages));
  } catch (thrown) {
    return err(toDiagnostic(thrown).message);
  }
}

async function importDescriptors(
  plugin: VerifiedPlugin,
  options: DescribeOptions,
): Promise<Result<Descriptor[], string>> {
  const { runJob } = await import('./run-job');
  const seconds = options.importTimeoutSeconds ?? IMPORT_TIMEOUT_SECONDS;
  const signal = AbortSignal.timeout(seconds * 1000);
  const outcome = await runJob(
    plugin,
    { type: 'describe' },
    { memoryMb: IMPORT_MEMORY_MB, signal, logger: options.logger },
  );
  if (outcome.ok) return checked(plugin, outcome.value);
  return err(
    signal.aborted ? `it did not finish loading within ${seconds} s` : outcome.problem.message,
  );
}

/** A verified plugin's probes as plain data: from the cache, or by importing it in a child process. */
export async function describePlugin(
  plugin: VerifiedPlugin,
  options: DescribeOptions,
): Promise<Result<Descriptor[], PluginRejected>> {
  const cache = options.descriptorCache;
  const name = `plugin-v1-${plugin.name}`;
  const header = `${plugin.digest} ${cache?.stamp ?? ''}\n`;
  const memo = cache?.read(name)?.toString();
  const remembered = memo?.startsWith(header)
    ? checked(plugin, JSON.parse(memo.slice(header.length)))
    : undefined;
  if (remembered?.ok) return remembered;
  const imported = await importDescriptors(plugin, options).catch((thrown: unknown) =>
    err(toDiagnostic(thrown).message),
  );
  if (!imported.ok)
    return err({ kind: 'PluginImportError', plugin: plugin.name, reason: imported.problem });
  await cache?.write(name, Buffer.from(header + JSON.stringify(imported.value)));
  return imported;
}
