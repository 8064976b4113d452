import * as z from 'zod';
import { count, evidence, leading, maybeText, texts } from '../fields';

const rule = z.strictObject({
  pattern: z.string(),
  owners: texts,
  section: maybeText,
  ...evidence,
});
const owner = z.strictObject({ name: z.string(), files: count });
const dialect = z.enum(['github', 'gitlab']).nullable();

export const schema = z.strictObject({
  dialect,
  rules: z.array(rule),
  owners: z.array(owner),
  unowned: count,
});

export const summarySchema = z.strictObject({
  ...leading('rules', rule.partial()),
  ...leading('owners', owner),
  unowned: count,
});

export type Rule = z.infer<typeof rule>;
export type Dialect = NonNullable<z.infer<typeof dialect>>;
export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
