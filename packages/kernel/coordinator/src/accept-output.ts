import { factsWith, fieldsOf } from '@codegenie/cache-store';
import { err, ok, type Result } from '@codegenie/errors';
import {
  validateOutput,
  type Diagnostic,
  type LoadedProbe,
  type Probe,
  type ProbeOutput,
} from '@codegenie/probe-contract';
import { sanitizeOutput, type Sanitized } from '@codegenie/sanitizer';
import type { Plan } from './plan';

const LONGEST_MESSAGE = 500;

export function secretFieldAt(pointer: string): Diagnostic {
  return {
    code: 'SECRET_FIELD',
    message: `the field ${pointer} is named like a secret; report its name as a value, or rename it`,
  };
}

function sanitize(
  plan: Plan,
  probe: Probe,
  output: ProbeOutput,
): Result<Sanitized<ProbeOutput>, Diagnostic> {
  const clean = sanitizeOutput(output, {
    root: plan.files.listing.root,
    home: plan.home,
    hidePathsInFacts: plan.originOf(probe).isPlugin,
  });
  if (clean.ok) return ok(withShards(clean.value));
  return err(secretFieldAt(clean.problem.pointer.replace(/^\/\w+/, '')));
}

/** Serializes the long lists, once for the digest, the cache and the artifact. */
function withShards(output: Sanitized<ProbeOutput>): Sanitized<ProbeOutput> {
  return { ...output, rawArtifacts: factsWith(fieldsOf(output)) };
}

/** The one way from what a probe returned to what may be stored. */
export function acceptOutput(
  plan: Plan,
  probe: Probe,
  loaded: Partial<LoadedProbe>,
  returned: unknown,
): Result<Sanitized<ProbeOutput>, Diagnostic> {
  const valid = validateOutput(returned, loaded);
  if (!valid.ok) return valid;
  const { rawArtifactMb } = probe.resourceBudget;
  const { rawArtifacts, warnings, errors } = valid.value;
  if (
    plan.originOf(probe).isPlugin &&
    Buffer.byteLength(JSON.stringify([rawArtifacts, warnings, errors])) > rawArtifactMb * 2 ** 20
  ) {
    return err({
      code: 'RAW_BUDGET_EXCEEDED',
      message: `the facts are larger than resourceBudget.rawArtifactMb (${rawArtifactMb} MB)`,
    });
  }
  return sanitize(plan, probe, valid.value);
}

/** The same for facts that were sealed in parts, which leaves only the rest to check. */
export function acceptJoined(
  plan: Plan,
  probe: Probe,
  { summarySchema }: LoadedProbe,
  returned: ProbeOutput,
): Result<Sanitized<ProbeOutput>, Diagnostic> {
  const rest = acceptOutput(plan, probe, { summarySchema }, { ...returned, rawArtifacts: {} });
  return rest.ok ? ok({ ...rest.value, rawArtifacts: returned.rawArtifacts }) : rest;
}

/** Sanitizes output that we made or added to ourselves, which has no key that could be refused. */
export function sanitizeOwn(plan: Plan, probe: Probe, output: ProbeOutput): Sanitized<ProbeOutput> {
  const clean = sanitize(plan, probe, output);
  if (!clean.ok) throw new Error(clean.problem.message);
  return clean.value;
}

export function failureOutput(plan: Plan, probe: Probe, error: Diagnostic): Sanitized<ProbeOutput> {
  const failed = (errors: readonly Diagnostic[]): Sanitized<ProbeOutput> =>
    sanitizeOwn(plan, probe, {
      schemaSlice: {},
      rawArtifacts: {},
      confidence: 'low',
      warnings: [],
      errors,
    });
  // Masked first and cut second: half a token would no longer be recognised.
  return failed(
    failed([error]).errors.map((clean) => ({
      ...clean,
      message: clean.message.slice(0, LONGEST_MESSAGE),
    })),
  );
}
