// The zod pieces that several probes' rows are made of.
import * as z from 'zod';

export const count = z.int().nonnegative();
export const maybeText = z.string().nullable();
export const texts = z.array(z.string());
export const role = z.enum(['main', 'example', 'fixture', 'vendored']);
export const file = z.string();
export const evidence = { file, line: z.int().positive() };

type Leading<Key extends string, Row extends z.ZodType> = Record<Key, z.ZodArray<Row>> &
  Record<`${Key}_omitted`, z.ZodOptional<typeof count>>;

/** The fields that `leadingRows(key, …)` makes in a summary. */
export function leading<Key extends string, Row extends z.ZodType>(
  key: Key,
  row: Row,
): Leading<Key, Row> {
  return { [key]: z.array(row), [`${key}_omitted`]: count.optional() } as Leading<Key, Row>;
}
