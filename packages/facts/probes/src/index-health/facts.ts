import * as z from 'zod';
import { count, file, leading } from '../fields';

const probeRow = z.strictObject({
  name: z.string(),
  files_matched: count,
  files_parsed: count,
  files_failed: count,
  files_too_large: count,
  confidence: z.enum(['high', 'medium', 'low']),
});

const gap = z.strictObject({
  file,
  reason: z.enum([
    'submodule',
    'nested_repository',
    'symlink',
    'sparse',
    'unreadable',
    'too_large',
  ]),
});

export const schema = z.strictObject({ probes: z.array(probeRow), not_scanned: z.array(gap) });

export const summarySchema = z.strictObject({
  ...leading('probes', probeRow),
  ...leading('not_scanned', gap),
});

export type Facts = z.infer<typeof schema>;
