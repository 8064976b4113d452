import * as z from 'zod';

const count = z.int().nonnegative();

const languageRow = z.strictObject({ name: z.string(), files: count, bytes: count, lines: count });

const totals = z.strictObject({
  language_stack: z.strictObject({
    primary: z.string().nullable(),
    counts: z.record(z.string(), count),
  }),
  languages: z.array(languageRow),
});

export const schema = totals.extend({
  /** Files that list their own packages. Absent if there are none. */
  script_manifests: z
    .array(z.strictObject({ file: z.string(), ecosystem: z.string(), digest: z.string() }))
    .optional(),
});

export const summarySchema = totals.extend({ languages_omitted: count.optional() });

export type LanguageRow = z.infer<typeof languageRow>;
export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
