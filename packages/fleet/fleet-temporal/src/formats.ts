import type { Job, JobResult } from '@codegenie/inventory';
import * as z from 'zod';

export const FORMAT_VERSION = 1;

export interface Batch {
  readonly jobs: readonly Job[];
}

/** The index gives equal results of two jobs a file each. */
export type Report = { readonly index: number } & (
  | { readonly result: JobResult }
  | { readonly rejection: { readonly message: string; readonly hint: string } }
);

const checkName = z.custom<Job['checks']['flagged'][number]>((name) => typeof name === 'string');
const checkNames = z.array(checkName);

const job = z.object({
  repository: z.object({
    name: z.string(),
    key: z.string().regex(/^[\w+-]+$/),
    entry: z.string(),
    slug: z.string().optional(),
    clone: z.string().optional(),
    url: z.string().optional(),
  }),
  checks: z.object({ flagged: checkNames, skip_checks: checkNames, extra_checks: checkNames }),
  worktree: z.boolean(),
  plugins: z.string().optional(),
});

const checks = z.array(
  z.object({
    check: checkName,
    target: z.string(),
    verdict: z.enum(['pass', 'skip', 'fail', 'suppressed']),
    reason: z.string(),
  }),
);

const result = z.discriminatedUnion('status', [
  z.object({
    status: z.enum(['changed', 'unchanged']),
    checks,
    commit: z.string().nullable(),
    digest: z.string(),
    failedProbes: z.array(z.string()),
  }),
  z.object({ status: z.literal('skipped'), checks }),
  z.object({ status: z.literal('failed'), checks, reason: z.string() }),
]);

const versioned = z.object({ format_version: z.literal(FORMAT_VERSION) });

export const batchFile: z.ZodType<Batch> = versioned.extend({ jobs: z.array(job) });

export const reportFile: z.ZodType<Report> = z.union([
  versioned.extend({ index: z.number(), result }),
  versioned.extend({
    index: z.number(),
    rejection: z.object({ message: z.string(), hint: z.string() }),
  }),
]);
