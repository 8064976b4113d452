import * as z from 'zod';

const count = z.int().nonnegative();

const languageRow = z.strictObject({ name: z.string(), files: count, bytes: count, lines: count });

export const schema = z.strictObject({
  language_stack: z.strictObject({
    primary: z.string().nullable(),
    counts: z.record(z.string(), count),
  }),
  languages: z.array(languageRow),
});

export const summarySchema = schema.extend({ languages_omitted: count.optional() });

export type LanguageRow = z.infer<typeof languageRow>;
export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
