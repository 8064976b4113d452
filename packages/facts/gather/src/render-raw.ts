import type { JsonObject, JsonValue, ProbeOutput } from '@codegenie/probe-contract';
import type { Sanitized } from '@codegenie/sanitizer';

const ROWS_PER_PIECE = 256;

/** One row to a line: as compact as JSON gets while `grep` and `diff` still make sense of it. */
function* renderRows(rows: readonly JsonValue[]): Generator<string> {
  for (let at = 0; at < rows.length; at += ROWS_PER_PIECE) {
    const lines = rows.slice(at, at + ROWS_PER_PIECE).map((row) => JSON.stringify(row));
    yield `${at === 0 ? '[' : ','}\n    ${lines.join(',\n    ')}`;
  }
  yield '\n  ]';
}

function* renderObject(fields: JsonObject): Generator<string> {
  for (const [position, [key, value]] of Object.entries(fields).entries()) {
    yield `${position === 0 ? '{' : ','}\n  ${JSON.stringify(key)}: `;
    if (Array.isArray(value) && value.length > 0) yield* renderRows(value);
    else yield JSON.stringify(value);
  }
  yield '\n}\n';
}

/** The bytes of `raw/<probe>.json`, in pieces, so that its text is never on the heap whole. */
export function renderRaw(output: Sanitized<ProbeOutput>, schemaVersion: string): Buffer[] {
  const { confidence, warnings, errors, rawArtifacts } = output;
  const fields = { schema_version: schemaVersion, confidence, warnings, errors, ...rawArtifacts };
  return Array.from(renderObject(fields), (text) => Buffer.from(text));
}
