import * as z from 'zod';
import { count, evidence, file, leading, maybeText, role, texts } from '../fields';
import { imageSchema, runtimePinSchema } from '../images';

const stage = z.strictObject({
  name: maybeText,
  base: z.string(),
  base_as_written: z.string(),
  from_stage: count.nullable(),
  image: imageSchema.nullable(),
  line: evidence.line,
});

const final = z.strictObject({
  user: maybeText,
  workdir: maybeText,
  ports: texts,
  entrypoint: texts.nullable(),
  cmd: texts.nullable(),
  healthcheck: z.boolean(),
  shell_form: z.boolean(),
});

const install = z.strictObject({
  ecosystem: z.string(),
  packages: texts,
  /** It also installs from a URL or a list that is not read, or may after an unknown option. */
  has_others: z.literal(true).optional(),
  line: evidence.line,
});

const dockerfile = z.strictObject({
  stages: z.array(stage),
  final,
  /** The images that it copies or mounts files from. Absent if there are none. */
  copies_from: z.array(z.strictObject({ image: z.string(), line: evidence.line })).optional(),
  /** The packages that its commands install by name. Absent if there are none. */
  installs: z.array(install).optional(),
});

const service = z.strictObject({
  name: z.string(),
  image: maybeText,
  build: maybeText,
  dockerfile: z.string().optional(),
  /** The base images that its build arguments choose, in place of the Dockerfile's. */
  built_from: texts.optional(),
  ports: texts,
  depends_on: texts,
  env_names: texts,
  role,
  ...evidence,
});

export const schema = z.strictObject({
  dockerfiles: z.array(z.strictObject({ file, role, ...dockerfile.shape })),
  services: z.array(service),
  runtimes: z.array(runtimePinSchema),
});

export const summarySchema = z.strictObject({
  ...leading(
    'dockerfiles',
    z
      .strictObject({
        file,
        base: z.string(),
        stages: count,
        user: z.string(),
        ports: texts,
        runs: z.string(),
      })
      .partial(),
  ),
  ...leading(
    'services',
    service.omit({ role: true, built_from: true, env_names: true, dockerfile: true }).partial(),
  ),
});

export type Stage = z.infer<typeof stage>;
export type Dockerfile = z.infer<typeof dockerfile>;
export type Install = z.infer<typeof install>;
export type Final = z.infer<typeof final>;
export type Service = z.infer<typeof service>;
export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
