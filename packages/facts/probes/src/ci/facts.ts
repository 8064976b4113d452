import * as z from 'zod';
import { evidence, file, leading, maybeText, role, texts } from '../fields';
import { runtimePinSchema } from '../images';

const job = z.strictObject({
  name: z.string(),
  commands: texts,
  /** The folder of each command, as written. Only where one of them is not the root. */
  run_in: texts.optional(),
  uses: texts,
  images: texts,
  needs: texts,
  matrix: z.array(z.strictObject({ axis: z.string(), values: texts })),
  env_names: texts,
  /** Only where there are any, as is the next. */
  claimed_versions: z.array(z.strictObject({ uses: z.string(), version: z.string() })).optional(),
  unresolved_runtimes: z
    .array(z.strictObject({ name: z.string(), written: z.string() }))
    .optional(),
  line: evidence.line,
});

const provider = z.enum([
  'github_actions',
  'gitlab',
  'circleci',
  'azure',
  'bitbucket',
  'buildkite',
  'jenkins',
]);

const pipeline = z.strictObject({
  provider,
  name: maybeText,
  triggers: texts,
  role,
  file,
  jobs: z.array(job),
  /** The first place where it includes what is not in the repository. */
  outside_include: z.strictObject(evidence).optional(),
});

export const schema = z.strictObject({
  pipelines: z.array(pipeline),
  runtimes: z.array(runtimePinSchema),
});

export const summarySchema = z.strictObject(
  leading(
    'pipelines',
    z
      .strictObject({
        provider,
        name: z.string(),
        triggers: texts,
        ...leading('jobs', z.string()),
        file,
      })
      .partial(),
  ),
);

export type Job = z.infer<typeof job>;
export type Pipeline = z.infer<typeof pipeline>;
export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
