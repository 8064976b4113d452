import type { JsonObject, JsonValue } from './json';

const DEFAULT_ROWS = 20;

type WithOmitted<Key extends string, Row> = Record<Key, Row[]> &
  Partial<Record<`${Key}_omitted`, number>>;

/** `{ [key]: the first rows }`, and `<key>_omitted` with the number left out, if any were. */
export function leadingRows<Key extends string, Row>(
  key: Key,
  rows: readonly Row[],
  limit: number = DEFAULT_ROWS,
): WithOmitted<Key, Row> {
  const omitted = rows.length > limit ? { [`${key}_omitted`]: rows.length - limit } : {};
  return { [key]: rows.slice(0, limit), ...omitted } as WithOmitted<Key, Row>;
}

/** The summary of a probe that has no `summarize`: its facts, with each list cut short. */
export function summarizeByDefault(facts: JsonObject): JsonObject {
  const parts = Object.entries(facts).map(([key, value]) =>
    Array.isArray(value) ? leadingRows<string, JsonValue>(key, value) : { [key]: value },
  );
  return Object.fromEntries(parts.flatMap((part) => Object.entries(part)));
}
