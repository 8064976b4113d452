import { isJsonObject, type JsonObject, type JsonValue } from '@codegenie/probe-contract';

// A summary may have lost any of its fields to a failure or to the size limit, so these never throw.

export function rowsOf(value: JsonValue | undefined): JsonObject[] {
  return Array.isArray(value) ? value.filter(isJsonObject) : [];
}

export function numberOf(value: JsonValue | undefined): number {
  return typeof value === 'number' ? value : 0;
}

export function textOf(value: JsonValue | undefined): string {
  return typeof value === 'string' ? value : '';
}

/** How many rows the complete list has. */
export function totalOf(summary: JsonObject, key: string): number {
  const rows = summary[key];
  return (Array.isArray(rows) ? rows.length : 0) + numberOf(summary[`${key}_omitted`]);
}
