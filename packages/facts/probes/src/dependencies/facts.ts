import { ECOSYSTEM_NAMES } from '@codegenie/lockfiles/ecosystems';
import * as z from 'zod';
import { count, evidence, file, leading, maybeText, role, texts } from '../fields';

const ecosystem = z.enum(ECOSYSTEM_NAMES);
const scope = z.enum(['runtime', 'optional', 'dev', 'unknown']);

const packageRow = z.strictObject({
  ecosystem,
  name: z.string(),
  version: maybeText,
  purl: z.string(),
  direct: z.boolean().nullable(),
  scope,
  native: z.boolean(),
  license: maybeText,
  source: z
    .strictObject({
      kind: z.enum(['registry', 'git', 'archive']),
      url: z.string(),
      revision: z.string().optional(),
    })
    .optional(),
  digests: texts.readonly().optional(),
  install_script: z.boolean().optional(),
  /** Those that its classes are in, where the lock lists them. */
  namespaces: texts.readonly().optional(),
  depends_on: texts.readonly(),
  declared_by: z
    .array(z.strictObject({ project: z.string(), range: maybeText, alias: maybeText, ...evidence }))
    .readonly(),
  role,
  ...evidence,
});

const lockfileRow = z.strictObject({
  file,
  format: z.string(),
  packages: count,
  in_sync: z.boolean().nullable(),
  role,
});

export const schema = z.strictObject({
  packages: z.array(packageRow),
  lockfiles: z.array(lockfileRow),
});

export const summarySchema = z.strictObject({
  totals: z.array(
    z.strictObject({
      ecosystem,
      packages: count,
      direct: count,
      runtime: count,
      optional: count,
      dev: count,
      unknown: count,
    }),
  ),
  ...leading('lockfiles', lockfileRow.omit({ role: true })),
  ...leading(
    'direct_packages',
    z.strictObject({
      name: z.string(),
      version: z.string().optional(),
      range: z.string().optional(),
      scope,
      ...evidence,
    }),
  ),
});

export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
