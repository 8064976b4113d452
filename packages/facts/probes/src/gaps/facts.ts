import * as z from 'zod';
import { count, evidence, file, leading, role, texts } from '../fields';

const topic = z.enum([
  'packages',
  'versions',
  'projects',
  'runtimes',
  'imports',
  'tests',
  'ci',
  'images',
  'owners',
  'docs',
]);

const gap = z.strictObject({
  kind: z.enum([
    'unread_format',
    'unread_language',
    'no_lock',
    'outside_version',
    'unreadable',
    'not_scanned',
    'sub_folder',
    'no_advisories',
    'other_source',
    'set_aside',
  ]),
  /** It completes "Not known: ", and is our own text. */
  message: z.string(),
  /** It completes "To settle it, ". */
  remedy: z.string(),
  hides: z.array(topic).readonly(),
  /** Purl types. If this is absent, it may bear on any ecosystem. */
  ecosystems: texts.readonly().optional(),
  /** The packages that it is about, where it is about no others. */
  packages: texts.readonly().optional(),
  /** Of an `unread_language`. */
  language: z.string().optional(),
  /** How many files it stands for, if more than `file`. */
  files: count.optional(),
  /** Of the file's bytes, so that `diff` can tell that it changed. */
  digest: z.string().optional(),
  role,
  file,
  line: evidence.line.optional(),
});

export const schema = z.strictObject({ gaps: z.array(gap) });

export const summarySchema = z.strictObject(
  leading('gaps', gap.pick({ message: true, file: true, files: true })),
);

export type Topic = z.infer<typeof topic>;
/** Something that could not be seen, and what would settle it. */
export type Gap = z.infer<typeof gap>;
export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
