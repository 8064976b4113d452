import type { CacheEntry } from '@codegenie/cache-store';
import { identityDigest } from '@codegenie/hashing';
import type { Probe } from '@codegenie/probe-contract';
import type { FilesSnapshot } from '@codegenie/repo-files';
import type { Outcome } from './execution';
import { keyProbe } from './keys';
import { probesOf, type Plan } from './plan';
import { PRELUDE } from './prelude';

type Step = Pick<CacheEntry, 'followed'> & {
  readonly key?: string;
  readonly resultDigest?: string;
};

/** Enough of a run to tell, without opening a blob or loading a probe, that another would give the same. */
export type Trace = {
  readonly planDigest: string;
  readonly preludeDigest: string;
  readonly files: FilesSnapshot | undefined;
  readonly languages: readonly string[];
  readonly steps: Readonly<Record<string, Step | undefined>>;
};

/** Covers all of a key but the files, and what decides that a probe is skipped before it has one. */
function digestOf(plan: Plan, probes: readonly Probe[]): string {
  return identityDigest(
    JSON.stringify([plan.task, plan.config, probes.map((probe) => [probe, plan.originOf(probe)])]),
  );
}

function preludeOf(plan: Plan): Probe[] {
  return plan.probes.filter(({ name }) => name === PRELUDE);
}

export function traceOf(
  plan: Plan,
  outcomes: ReadonlyMap<string, Outcome>,
  languages: readonly string[],
): Trace | undefined {
  const steps: Record<string, Step> = {};
  const probes = probesOf(plan, languages);
  for (const probe of probes) {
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
  return {
    planDigest: digestOf(plan, probes),
    preludeDigest: digestOf(plan, preludeOf(plan)),
    files: plan.files.snapshot(),
    languages,
    steps,
  };
}

/**
 * Whether every key is what it was. Later keys are worked out from the earlier results in the
 * trace, which is sound: if an earlier key holds, so does its result.
 */
export async function isTraceCurrent(plan: Plan, trace: Trace): Promise<boolean> {
  const earlier = {
    languages: trace.languages,
    resultDigestOf: (name: string): string | undefined => trace.steps[name]?.resultDigest,
  };
  async function holdFor(probes: readonly Probe[]): Promise<boolean> {
    for (const probe of probes) {
      const step = trace.steps[probe.name];
      if (!step) return false;
      if (step.key === undefined) continue;
      if (
        step.key !== (await keyProbe(plan, probe, earlier)).key ||
        !(await plan.files.areUnchanged(step.followed))
      )
        return false;
    }
    return true;
  }
  if (trace.preludeDigest !== digestOf(plan, preludeOf(plan))) return false;
  const areFilesSame = trace.files !== undefined && (await plan.files.matches(trace.files));
  // Until the prelude's key is seen to hold, the trace's languages may be out of date.
  if (!areFilesSame && !(await holdFor(preludeOf(plan)))) return false;
  const probes = probesOf(plan, trace.languages);
  return trace.planDigest === digestOf(plan, probes) && (areFilesSame || holdFor(probes));
}
