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
  /** Where `command` is a script: the runner that it starts, to which files can be added. */
  runner: z.string().optional(),
  files: count,
  role,
  file,
});

const testFile = z.strictObject({
  file,
  project: maybeText,
  framework: maybeText,
  kind: suite.shape.kind,
  /** Only if its suite's command does not run it. */
  own_run: suite.pick({ command: true, run_in: true, runner: true }).optional(),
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
  ...leading(
    'suites',
    suite.omit({ role: true, runner: true }).extend({ projects: count }).partial(),
  ),
  ...leading('coverage', coverage.omit({ role: true }).partial()),
});

export type Suite = z.infer<typeof suite>;
export type TestFile = z.infer<typeof testFile>;
export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
