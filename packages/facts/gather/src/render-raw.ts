import { fieldsOf, ROW_SEPARATOR, type Field } from '@codegenie/cache-store';
import type { ProbeOutput } from '@codegenie/probe-contract';
import type { Sanitized } from '@codegenie/sanitizer';

type Piece = string | Buffer;

/** One row to a line: as compact as JSON gets while `grep` and `diff` still make sense of it. */
function renderRows(runs: readonly Piece[]): Piece[] {
  return [...runs.flatMap((run, at) => [at === 0 ? '[\n    ' : ROW_SEPARATOR, run]), '\n  ]'];
}

function renderValue(field: Field): Piece[] {
  if ('shards' in field) return renderRows(field.shards.map(({ bytes }) => bytes));
  const { value } = field;
  return Array.isArray(value) && value.length > 0
    ? renderRows([value.map((row) => JSON.stringify(row)).join(ROW_SEPARATOR)])
    : [JSON.stringify(value)];
}

/** The bytes of `raw/<probe>.json`, in pieces. The rows of a long list were serialized before. */
export function renderRaw(output: Sanitized<ProbeOutput>, schemaVersion: string): Buffer[] {
  const { confidence, warnings, errors } = output;
  const head = Object.entries({ schema_version: schemaVersion, confidence, warnings, errors });
  const fields = [...head.map(([key, value]) => ({ key, value })), ...fieldsOf(output)];
  const pieces = fields.flatMap((field, at) => [
    `${at === 0 ? '{' : ','}\n  ${JSON.stringify(field.key)}: `,
    ...renderValue(field),
  ]);
  return [...pieces, '\n}\n'].map((piece) =>
    typeof piece === 'string' ? Buffer.from(piece) : piece,
  );
}
