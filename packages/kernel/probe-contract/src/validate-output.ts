import { err, ok, type Result } from '@codegenie/errors';
import { findNonJson, type Fault } from './find-non-json';
import { isJsonObject } from './json';
import type { Diagnostic, ProbeOutput } from './output';
import type { LoadedProbe, Schema } from './probe';

/** These sit beside a probe's facts in the artifact, so the facts cannot use them. */
const RESERVED_KEYS = [
  'confidence',
  'warnings',
  'errors',
  'warnings_omitted',
  'errors_omitted',
  'schema_version',
];
const LONGEST_SHOWN_PATH = 8;

function toDiagnostic(value: unknown): Diagnostic | undefined {
  if (!isJsonObject(value)) return undefined;
  const { code, message, file, line } = value;
  if (typeof code !== 'string' || code === '' || typeof message !== 'string') return undefined;
  if (file !== undefined && typeof file !== 'string') return undefined;
  if (line !== undefined && (typeof line !== 'number' || !Number.isSafeInteger(line) || line < 1))
    return undefined;
  return {
    code,
    message,
    ...(file !== undefined && { file }),
    ...(line !== undefined && { line }),
  };
}

function toDiagnostics(value: unknown): Diagnostic[] | undefined {
  if (!Array.isArray(value)) return undefined;
  const diagnostics = Array.from(value, toDiagnostic);
  return diagnostics.every((diagnostic) => diagnostic !== undefined) ? diagnostics : undefined;
}

type SchemaWithOptions = {
  safeParse(value: unknown, options?: object): ReturnType<Schema['safeParse']>;
};

/** Most facts are short, so zod would take longer to generate its check than to run it. A probe with long ones compiles its schema. */
const WITHOUT_JIT = { jitless: true };

function findFault(facts: object, schema?: SchemaWithOptions): Fault | undefined {
  const reserved = RESERVED_KEYS.find((key) => key in facts);
  if (reserved) return { path: [reserved], message: 'this key is reserved' };
  const nonJson = findNonJson(facts);
  if (nonJson) return nonJson;
  const checked = schema?.safeParse(facts, WITHOUT_JIT);
  return checked?.success === false ? checked.error.issues[0] : undefined;
}

function invalid(message: string): Result<never, Diagnostic> {
  return err({ code: 'INVALID_OUTPUT', message });
}

function describe(part: string, { path, message }: Fault): string {
  return `${part} at /${path.slice(0, LONGEST_SHOWN_PATH).map(String).join('/')}: ${message}`;
}

/** Checks that a probe returned a `ProbeOutput` made of JSON that fits its own schemas. */
export function validateOutput(
  output: unknown,
  schemas: Partial<Pick<LoadedProbe, 'schema' | 'summarySchema'>> = {},
): Result<ProbeOutput, Diagnostic> {
  if (!isJsonObject(output)) return invalid('the probe did not return an object');
  const { schemaSlice, rawArtifacts, confidence } = output;
  if (!isJsonObject(rawArtifacts) || !isJsonObject(schemaSlice))
    return invalid('the facts and their summary must be objects');
  if (confidence !== 'high' && confidence !== 'medium' && confidence !== 'low') {
    return invalid('confidence must be high, medium or low');
  }
  const warnings = toDiagnostics(output.warnings);
  const errors = toDiagnostics(output.errors);
  if (!warnings || !errors)
    return invalid('warnings and errors must be lists of { code, message, file?, line? }');
  const inFacts = findFault(rawArtifacts, schemas.schema);
  if (inFacts) return invalid(describe('the facts', inFacts));
  const inSummary = findFault(schemaSlice, schemas.summarySchema);
  if (inSummary) return invalid(describe('the summary', inSummary));
  return ok({ schemaSlice, rawArtifacts, confidence, warnings, errors });
}
