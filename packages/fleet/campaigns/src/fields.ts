// The kinds of value that a campaign file has.
import * as z from 'zod';

const BAD_BRANCH = /^[-/.]|[^\w./+-]|\.\.|\/[./]|[./]$|\.lock(?:\/|$)|^HEAD$|^refs\//;

export const LONGEST_TITLE = 256;

export const text: z.ZodString = z.string().trim().min(1);

export const branchName: z.ZodType<string> = text
  .max(200)
  .refine(
    (name) => !BAD_BRANCH.test(name),
    "must be a branch's name, of letters, digits and . / + _ -",
  );

export const reviewer: z.ZodType<string> = text
  .regex(/^@?[\w-]+(?:\/[\w.-]+)?$/, 'must be a login, or org/team')
  .transform((name) => name.replace(/^@/, ''));

export function oneOrMany(item: z.ZodType<string>): z.ZodType<string[]> {
  return z
    .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item))
    .default([]);
}
