import * as z from 'zod';
import { count, evidence, file, leading, maybeText, role, texts } from '../fields';

const resource = z.strictObject({
  kind: z.string(),
  name: maybeText,
  namespace: maybeText,
  images: texts,
  /** The charts that it installs, if any. */
  charts: z.array(z.strictObject({ name: z.string(), version: maybeText })).optional(),
  ports: texts,
  env_names: texts,
  probes: texts,
  run_as_non_root: z.boolean().nullable(),
  patch: z.boolean(),
  role,
  ...evidence,
});

const chart = z.strictObject({
  name: z.string(),
  version: maybeText,
  templates: count,
  images: texts,
  dependencies: texts,
  subcharts: z
    .array(
      z.strictObject({ name: z.string(), version: maybeText, repository: maybeText, ...evidence }),
    )
    .optional(),
  role,
  file,
});

const kustomization = z.strictObject({ resources: texts, images: texts, role, file });

const terraform = z.strictObject({
  kind: z.enum(['provider', 'module', 'resource', 'backend']),
  name: z.string(),
  source: maybeText,
  version: maybeText,
  role,
  ...evidence,
});

export const schema = z.strictObject({
  resources: z.array(resource),
  charts: z.array(chart),
  kustomizations: z.array(kustomization),
  terraform: z.array(terraform),
  /** Helm values other than a chart's own, if any name an image. */
  values: z.array(z.strictObject({ images: texts, role, file })).optional(),
});

export const summarySchema = z.strictObject({
  ...leading('resource_kinds', z.strictObject({ kind: z.string(), count })),
  ...leading(
    'workloads',
    resource
      .pick({ kind: true, name: true, images: true, ports: true, file: true, line: true })
      .extend({ places: count })
      .partial(),
  ),
  ...leading('charts', chart.omit({ role: true, subcharts: true }).partial()),
  ...leading('kustomizations', file),
  ...leading('terraform', terraform.omit({ role: true }).partial()),
});

export type Resource = z.infer<typeof resource>;
export type Chart = z.infer<typeof chart>;
export type TerraformRow = z.infer<typeof terraform>;
export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
