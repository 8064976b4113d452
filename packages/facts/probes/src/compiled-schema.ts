import type { Schema } from '@codegenie/probe-contract';
import * as z from 'zod';

/** The same check, for facts with thousands of rows: it is compiled, and makes no copy of sound ones. */
export function compiled<Facts>(schema: z.ZodType<Facts, Facts>): Schema<Facts> {
  const quick = z.compile(schema);
  const safeParse: Schema<Facts>['safeParse'] = (value) =>
    quick.validate(value) ? { success: true, data: value } : schema.safeParse(value);
  // Still a zod schema, for whoever turns a probe's into JSON Schema.
  return Object.assign(schema.clone(), { safeParse });
}
