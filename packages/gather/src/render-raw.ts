import type { JsonValue, ProbeOutput } from '@codegenie/probe-contract';
import type { Sanitized } from '@codegenie/sanitizer';

/** One row to a line: as compact as JSON gets while `grep` and `diff` still make sense of it. */
function renderValue(value: JsonValue): string {
  if (!Array.isArray(value) || value.length === 0) return JSON.stringify(value);
  return `[\n    ${value.map((row) => JSON.stringify(row)).join(',\n    ')}\n  ]`;
}

/** The text of `raw/<probe>.json`. */
export function renderRaw(output: Sanitized<ProbeOutput>, schemaVersion: string): string {
  const { confidence, warnings, errors, rawArtifacts } = output;
  const fields = Object.entries<JsonValue>({
    schema_version: schemaVersion,
    confidence,
    warnings,
    errors,
    ...rawArtifacts,
  });
  return `{\n${fields.map(([key, value]) => `  ${JSON.stringify(key)}: ${renderValue(value)}`).join(',\n')}\n}\n`;
}
