import type { CacheEntry } from '@codegenie/cache-store';
import { identityDigest } from '@codegenie/hashing';
import type { Outcome } from './execution';
import { keyProbe } from './keys';
import type { Plan } from './plan';

type Step = Pick<CacheEntry, 'followed'> & {
  readonly key?: string;
  readonly resultDigest?: string;
};

/** Enough of a run to tell, without opening a blob or loading a probe, that another would give the same. */
export type Trace = {
  readonly planDigest: string;
  readonly languages: readonly string[];
  readonly steps: Readonly<Record<string, Step | undefined>>;
};

/** Covers what decides that a probe is skipped before it has a key. */
function digestOf(plan: Plan): string {
  return identityDigest(
    JSON.stringify([plan.task, plan.probes.map((probe) => [probe, plan.originOf(probe)])]),
  );
}

export function traceOf(
  plan: Plan,
  outcomes: ReadonlyMap<string, Outcome>,
  languages: readonly string[],
): Trace | undefined {
  const steps: Record<string, Step> = {};
  for (const probe of plan.probes) {
    const { execution, entry } = outcomes.get(probe.name) ?? {};
    const isRepeatable =
      execution?.kind === 'skipped'
        ? probe.cacheStrategy === 'content' || !execution.key
        : execution?.blob;
    if (!isRepeatable) return undefined;
    steps[probe.name] = {
      key: execution?.key,
      resultDigest: entry?.resultDigest,
      followed: entry?.followed ?? [],
    };
  }
  return { planDigest: digestOf(plan), languages, steps };
}

/**
 * Whether every key is what it was. Later keys are worked out from the earlier results in the
 * trace, which is sound: if an earlier key holds, so does its result.
 */
export async function isTraceCurrent(plan: Plan, trace: Trace): Promise<boolean> {
  if (trace.planDigest !== digestOf(plan)) return false;
  const earlier = {
    languages: trace.languages,
    resultDigestOf: (name: string): string | undefined => trace.steps[name]?.resultDigest,
  };
  for (const probe of plan.probes) {
    const step = trace.steps[probe.name];
    if (step?.key === undefined) continue;
    if (
      step.key !== (await keyProbe(plan, probe, earlier)).key ||
      !plan.files.areUnchanged(step.followed)
    )
      return false;
  }
  return true;
}
