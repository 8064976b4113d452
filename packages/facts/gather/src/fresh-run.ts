import { PUBLISHING_MARKER, rawFileOf } from '@codegenie/audit';
import type { Trace } from '@codegenie/coordinator';
import { rememberRun, type LastRun, type Published, type Run } from './last-run';
import { probe } from './probing';
import { publish } from './publish';
import { openYamlMemo } from './yaml-memo';

/** The digests of the raw files whose probes gave what they gave last time. */
function unchangedDigests(
  last: LastRun | undefined,
  trace: Trace | undefined,
): Map<string, string> {
  const digests = new Map<string, string>();
  if (!last || last.trace.planDigest !== trace?.planDigest) return digests;
  for (const [name, step] of Object.entries(trace.steps)) {
    const digest = last.digests.raw_sha256[rawFileOf(name)];
    if (digest && step?.resultDigest === last.trace.steps[name]?.resultDigest)
      digests.set(rawFileOf(name), digest);
  }
  return digests;
}

async function probeAndPublish(run: Run): Promise<Published | undefined> {
  const { session, record, recordsRepeat, generatedAt, last, artifact } = run;
  const { outputs, executions, languages, trace } = await probe(session);
  if (session.cache?.hasLostShard?.()) return undefined;
  const yamlMemo = openYamlMemo(session.cache?.memos);
  const { envelope, digests } = await publish(session.site.context, {
    outputs,
    gitCommit: session.plan.files.listing.gitCommit,
    generatedAt,
    knownDigests: unchangedDigests(last, trace),
    lastDigests: last?.digests.raw_sha256,
    artifact,
    yamlMemo,
    onPublished: (published) => {
      // A run without a trace, as when a probe fails, takes the long way even when it is a repeat.
      const isRepeat = !trace && !session.site.context.has(PUBLISHING_MARKER);
      if (recordsRepeat || !isRepeat) record(executions, published, languages);
    },
  });
  await yamlMemo.save();
  if (trace) await rememberRun(session, { trace, envelope, digests, executions });
  return { envelope, executions, digests };
}

/** The long way: run or recall each probe, and publish what they gave. */
export async function freshRun(run: Run): Promise<Published> {
  const { cache } = run.session;
  // The last run's shards are opened only if their rows are needed. Should one be gone by then, all is checked anew.
  cache?.assumeIntact?.(run.last?.files ?? []);
  const published = await probeAndPublish(run).catch((error: unknown) => {
    if (!cache?.hasLostShard?.()) throw error;
  });
  return published ?? freshRun({ ...run, last: undefined });
}
