import * as z from 'zod';
import { count, file, leading, maybeText, role } from '../fields';

const percent = z.number().min(0).max(100).nullable();

const suite = z.strictObject({
  project: z.string(),
  framework: z.string(),
  kind: z.enum(['unit', 'integration', 'e2e']),
  command: maybeText,
  /** The folder in which `command` is typed: the project's, or that of a workspace root which runs it. */
  run_in: z.string(),
  files: count,
  role,
  file,
});

const testFile = z.strictObject({
  file,
  project: maybeText,
  framework: maybeText,
  kind: suite.shape.kind,
  role,
});

const coverage = z.strictObject({
  file,
  format: z.enum(['lcov', 'cobertura']),
  line_pct: percent,
  branch_pct: percent,
  role,
});

export const schema = z.strictObject({
  suites: z.array(suite),
  files: z.array(testFile),
  coverage: z.array(coverage),
});

export const summarySchema = z.strictObject({
  test_files: count,
  ...leading('suites', suite.omit({ role: true }).extend({ projects: count }).partial()),
  ...leading('coverage', coverage.omit({ role: true }).partial()),
});

export type Suite = z.infer<typeof suite>;
export type TestFile = z.infer<typeof testFile>;
export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
