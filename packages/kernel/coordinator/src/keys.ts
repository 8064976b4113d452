import { keyFor } from '@codegenie/cache-store';
import type { Probe } from '@codegenie/probe-contract';
import type { Inputs } from '@codegenie/repo-files';
import { startsFirst, type Plan } from './plan';

/** What earlier probes hand to a later one's key. */
export interface Earlier {
  readonly languages: readonly string[];
  resultDigestOf(name: string): string | undefined;
}

export async function keyProbe(
  plan: Plan,
  probe: Probe,
  earlier: Earlier,
): Promise<{ key: string; inputs: Inputs }> {
  const inputs = await plan.files.select(probe.declaredInputs);
  const key = keyFor({
    name: probe.name,
    version: probe.version,
    schemaVersion: probe.schemaVersion,
    codeDigest: plan.originOf(probe).codeDigest,
    config: plan.config,
    task: plan.task,
    languages: startsFirst(plan, probe) ? [] : earlier.languages,
    upstream: Object.fromEntries(
      [...probe.requires, ...probe.uses].map((name) => [
        name,
        earlier.resultDigestOf(name) ?? null,
      ]),
    ),
    inputsDigest: inputs.digest,
  });
  return { key, inputs };
}
