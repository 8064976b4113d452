import { isJsonObject, type Schema } from '@codegenie/probe-contract';

const ROWS_AT_ONCE = 256;

/**
 * The same check as `schema`, whose fields must be lists with no rule across their rows. zod copies
 * all that it checks, so it is given a few rows at a time.
 */
export function rowByRow<Facts>(schema: Schema<Facts>): Schema<Facts> {
  return {
    safeParse(value): ReturnType<Schema<Facts>['safeParse']> {
      if (!isJsonObject(value)) return schema.safeParse(value);
      const fields = Object.entries(value);
      const longest = Math.max(
        1,
        ...fields.map(([, rows]) => (Array.isArray(rows) ? rows.length : 0)),
      );
      for (let at = 0; at < longest; at += ROWS_AT_ONCE) {
        const some = fields.map(([name, rows]) => [
          name,
          Array.isArray(rows) ? rows.slice(at, at + ROWS_AT_ONCE) : rows,
        ]);
        // Checking the whole again gives the fault its true position.
        if (!schema.safeParse(Object.fromEntries(some)).success) return schema.safeParse(value);
      }
      return { success: true, data: value as Facts };
    },
  };
}
