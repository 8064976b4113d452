import { err, ok, type Result } from '@codegenie/errors';
import type { Confidence, Diagnostic, JsonObject } from '@codegenie/probe-contract';
import schema from './envelope.schema.json';
import { validate } from './validator.gen';

export const SCHEMA_VERSION: string = schema.properties.schema_version.const;

export type ProbeSummary = JsonObject & {
  readonly confidence: Confidence;
  readonly warnings: readonly Diagnostic[];
  readonly errors: readonly Diagnostic[];
};

/** The content of `repo-context.yaml`. */
export type Envelope = {
  readonly schema_version: string;
  readonly generated_at: string;
  readonly repo: { readonly root: string; readonly git_commit: string | null };
  readonly probes: Readonly<Record<string, ProbeSummary>>;
};

interface CompiledValidator {
  (value: unknown): boolean;
  errors?:
    | readonly {
        instancePath: string;
        message: string;
        params: { additionalProperty?: string; missingProperty?: string };
      }[]
    | null;
}

const validator: CompiledValidator = validate;

/** Names the first place where `value` breaks the envelope's schema, as a JSON Pointer. */
export function validateEnvelope(
  value: unknown,
): Result<Envelope, { readonly pointer: string; readonly message: string }> {
  const fault = validator(value) ? undefined : validator.errors?.[0];
  if (!fault) return ok(value as Envelope);
  const key = fault.params.additionalProperty ?? fault.params.missingProperty;
  const last = key === undefined ? '' : `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
  return err({ pointer: fault.instancePath + last, message: fault.message });
}

/**
 * The envelope's JSON Schema (draft 2020-12). Each given summary schema closes that probe's slice,
 * though none of its keys is required, since a failed probe has none. Other probes stay open.
 */
export function envelopeSchema(
  summaries: Readonly<Record<string, { readonly properties?: object }>> = {},
): object {
  const { probe } = schema.$defs;
  const slices = Object.entries(summaries).map(([name, { properties }]): [string, object] => [
    name,
    { ...probe, additionalProperties: false, properties: { ...probe.properties, ...properties } },
  ]);
  const probes = { ...schema.properties.probes, properties: Object.fromEntries(slices) };
  return { ...schema, properties: { ...schema.properties, probes } };
}
