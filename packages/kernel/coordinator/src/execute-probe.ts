import { digestOfResult, type CacheEntry } from '@codegenie/cache-store';
import type { Probe, ProbeOutput } from '@codegenie/probe-contract';
import type { ViewOutcome } from '@codegenie/repo-files';
import type { Sanitized } from '@codegenie/sanitizer';
import { failureOutput, sanitizeOwn } from './accept-output';
import { attemptProbe, TIMEOUT_CODE, type Given } from './attempt';
import type { Outcome } from './execution';
import { keyProbe, type Earlier } from './keys';
import type { Plan } from './plan';

const ATTEMPTS = 2;

function toEntry(output: Sanitized<ProbeOutput>, { counts, followed }: ViewOutcome): CacheEntry {
  return { output, counts, followed, resultDigest: digestOfResult(output, counts) };
}

function withChangeWarnings(output: ProbeOutput, changed: readonly string[]): ProbeOutput {
  const warnings = changed.map((file) => ({
    code: 'FILE_CHANGED',
    message: 'the file kept changing while it was read',
    file,
  }));
  return {
    ...output,
    confidence: output.confidence === 'low' ? 'low' : 'medium',
    warnings: [...output.warnings, ...warnings],
  };
}

/** Answers from the cache, or runs the probe. If a file changes under it, it is keyed and run once more. */
export async function executeProbe(
  plan: Plan,
  probe: Probe,
  given: Given & Earlier,
): Promise<Outcome> {
  const startedAt = process.uptime();
  const elapsed = (): number => Math.round((process.uptime() - startedAt) * 1000);
  const cache = probe.cacheStrategy === 'content' ? plan.cache : undefined;
  for (let attempt = 1; ; attempt += 1) {
    const { key, inputs } = await keyProbe(plan, probe, given);
    plan.signal?.throwIfAborted();
    const hit = cache?.get(key);
    if (hit && (await plan.files.areUnchanged(hit.entry.followed))) {
      return {
        execution: { kind: 'cache_hit', key, blob: hit.reference, wallClockMs: elapsed() },
        entry: hit.entry,
      };
    }
    if (attempt === 1) plan.logger.info('probe.start', { probe: probe.name });
    const { verdict, reads } =
      (await plan.attemptElsewhere?.(probe, inputs)) ??
      (await attemptProbe(plan, probe, inputs, given));
    plan.signal?.throwIfAborted();
    if (!verdict)
      return {
        execution: { kind: 'skipped', reason: 'it does not apply to this repository', key },
      };
    const isTimeout = !verdict.ok && verdict.problem.code === TIMEOUT_CODE;
    const isStable = reads.changed.length === 0;
    if (!isStable && !isTimeout && attempt < ATTEMPTS) continue;
    if (!verdict.ok) {
      const entry = toEntry(failureOutput(plan, probe, verdict.problem), reads);
      return {
        execution: {
          kind: 'ran',
          status: isTimeout ? 'timeout' : 'error',
          key,
          wallClockMs: elapsed(),
        },
        entry,
      };
    }
    const entry = toEntry(
      isStable
        ? verdict.value
        : sanitizeOwn(plan, probe, withChangeWarnings(verdict.value, reads.changed)),
      reads,
    );
    const blob = isStable ? await cache?.put(key, entry) : undefined;
    return { execution: { kind: 'ran', status: 'ok', key, blob, wallClockMs: elapsed() }, entry };
  }
}
