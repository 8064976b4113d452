import { appliesTo, compareText, type Probe, type UpstreamResult } from '@codegenie/probe-contract';
import { availableParallelism } from 'node:os';
import { hasSucceeded, type GatherResult, type Outcome } from './execution';
import { limitTo } from './limit';
import { logExecution } from './log-execution';
import { orderProbes, predecessorsOf } from './order';
import { probesOf, startsFirst, type Plan } from './plan';
import { languagesIn, PRELUDE } from './prelude';
import { traceOf } from './trace';

const MOST_AT_ONCE = 8;

type Outcomes = ReadonlyMap<string, Outcome>;

function reasonToSkip(
  plan: Plan,
  probe: Probe,
  outcomes: Outcomes,
  languages: readonly string[],
): string | undefined {
  if (!appliesTo(probe, plan.task, languages)) return 'it is for other tasks or languages';
  const missing = probe.requires.find((name) => !hasSucceeded(outcomes.get(name)?.execution));
  return missing === undefined ? undefined : `it requires ${missing}, which did not succeed`;
}

function upstreamOf(probe: Probe, outcomes: Outcomes): Record<string, UpstreamResult> {
  const upstream: Record<string, UpstreamResult> = {};
  for (const name of [...probe.requires, ...probe.uses]) {
    const { execution, entry } = outcomes.get(name) ?? {};
    if (entry)
      upstream[name] = {
        succeeded: hasSucceeded(execution),
        output: entry.output,
        counts: entry.counts,
      };
  }
  return upstream;
}

async function settle(plan: Plan, probe: Probe, outcomes: Outcomes): Promise<Outcome> {
  const prelude = startsFirst(plan, probe) ? undefined : outcomes.get(PRELUDE);
  const languages = languagesIn(prelude?.entry?.output);
  const reason = reasonToSkip(plan, probe, outcomes, languages);
  if (reason !== undefined) return { execution: { kind: 'skipped', reason } };
  const { executeProbe } = await import('./execute-probe');
  const resultDigestOf = (name: string): string | undefined =>
    outcomes.get(name)?.entry?.resultDigest;
  return executeProbe(plan, probe, {
    languages,
    upstream: upstreamOf(probe, outcomes),
    resultDigestOf,
  });
}

/** Runs the plan's probes in dependency order. A probe that fails does so alone. */
export async function runProbes(plan: Plan): Promise<GatherResult> {
  const outcomes = new Map<string, Outcome>();
  const ended = new Map<string, Promise<void>>();
  const inTurn = limitTo(Math.min(availableParallelism(), plan.maxConcurrent, MOST_AT_ONCE));
  async function runWhenReady(probe: Probe): Promise<void> {
    const predecessors = startsFirst(plan, probe) ? [] : predecessorsOf(probe);
    await Promise.all(predecessors.flatMap((name) => ended.get(name) ?? []));
    const outcome = await inTurn(() => settle(plan, probe, outcomes));
    outcomes.set(probe.name, outcome);
    logExecution(plan.logger, probe.name, outcome.execution, outcome.entry?.output);
  }
  function start(probes: readonly Probe[]): Promise<unknown> {
    for (const probe of probes)
      if (!ended.has(probe.name)) ended.set(probe.name, runWhenReady(probe));
    return Promise.all(ended.values());
  }
  const first = orderProbes(plan.probes).filter((probe) => startsFirst(plan, probe));
  // They share most of their files, and side by side each would read them all.
  if (first.length > 1) for (const probe of first) await plan.files.select(probe.declaredInputs);
  await Promise.race([start(first), ended.get(PRELUDE)]);
  const languages = languagesIn(outcomes.get(PRELUDE)?.entry?.output);
  await start(orderProbes(probesOf(plan, languages)));
  const byName = [...outcomes].sort(([a], [b]) => compareText(a, b));
  return {
    outputs: Object.fromEntries(
      byName.flatMap(([name, { entry }]) => (entry ? [[name, entry.output]] : [])),
    ),
    executions: Object.fromEntries(byName.map(([name, { execution }]) => [name, execution])),
    languages,
    trace: traceOf(plan, outcomes, languages),
  };
}
