import { isJsonObject } from '@codegenie/probe-contract';

const ROWS_PER_PIECE = 256;
/** Lists of rows lie this deep in an entry: `output`, `rawArtifacts`, the list. */
const LIST_DEPTH = 3;

function* listPieces(rows: readonly unknown[]): Generator<string> {
  for (let at = 0; at < rows.length; at += ROWS_PER_PIECE)
    yield (at === 0 ? '[' : ',') + JSON.stringify(rows.slice(at, at + ROWS_PER_PIECE)).slice(1, -1);
  yield ']';
}

function hasLongList(value: unknown, depth: number): boolean {
  if (Array.isArray(value)) return value.length > ROWS_PER_PIECE;
  return (
    depth > 0 &&
    isJsonObject(value) &&
    Object.values(value).some((inner) => hasLongList(inner, depth - 1))
  );
}

/** The text of `JSON.stringify(value)` for a JSON value, without ever holding that of a long list whole. */
export function* jsonPieces(value: unknown, depth: number = LIST_DEPTH): Generator<string> {
  if (!hasLongList(value, depth)) yield JSON.stringify(value);
  else if (Array.isArray(value)) yield* listPieces(value);
  else if (isJsonObject(value)) {
    for (const [position, [key, inner]] of Object.entries(value).entries()) {
      yield `${position === 0 ? '{' : ','}${JSON.stringify(key)}:`;
      yield* jsonPieces(inner, depth - 1);
    }
    yield '}';
  }
}
