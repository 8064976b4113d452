import * as z from 'zod';
import { count, evidence, file, leading, maybeText, role, texts } from '../fields';

const exported = z.strictObject({ name: z.string(), kind: z.string(), line: evidence.line });

const fileRow = z.strictObject({
  file,
  language: z.string(),
  role,
  generated: z.boolean(),
  rank: z.number(),
  exports: z.array(exported),
});

const importRow = z.strictObject({
  ...evidence,
  specifier: maybeText,
  kind: z.enum(['static', 'dynamic', 'type']),
  target: maybeText,
  package: maybeText,
  implicit: z.literal(true).optional(),
});

export const schema = z.strictObject({ files: z.array(fileRow), imports: z.array(importRow) });

export const summarySchema = z.strictObject({
  languages: texts,
  totals: z.strictObject({
    files: count,
    exports: count,
    imports: count,
    in_repository: count,
    of_packages: count,
    unresolved: count,
    computed: count,
  }),
  ...leading(
    'central_files',
    z.strictObject({ file, rank: z.number(), importers: count, exports: texts }),
  ),
});

export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
