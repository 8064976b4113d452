import { err, type Result } from '@codegenie/errors';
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
  if (clean.ok) return clean;
  const pointer = clean.problem.pointer.replace(/^\/\w+/, '');
  return err({
    code: 'SECRET_FIELD',
    message: `the field ${pointer} is named like a secret; report its name as a value, or rename it`,
  });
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
