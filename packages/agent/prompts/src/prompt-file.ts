import * as z from 'zod';
import { id, text } from './settings';

export const name = z.string().regex(/^[A-Za-z_][\w-]*$/, 'must be letters, digits, _ and -');
export const version = z.union([z.int().min(0), text], 'must be a whole number, or text in quotes');
export const role = z.enum(['system', 'developer', 'user', 'assistant']);
export const cacheControl = z.strictObject({
  type: z.literal('ephemeral'),
  ttl: z.enum(['5m', '1h']).optional(),
});

const message = z
  .strictObject({
    role,
    content: z.string('must be text, and in quotes if it begins with {{').optional(),
    content_file: text.optional(),
    cache_control: cacheControl.optional(),
  })
  .refine(
    (one) => (one.content === undefined) !== (one.content_file === undefined),
    'needs "content" or "content_file", but not both',
  );

const input = z.strictObject({
  name,
  required: z.boolean().default(false),
  description: text.optional(),
});

const output = z
  .strictObject({
    format: z.enum(['text', 'json']).default('text'),
    schema: text.optional(),
    repair_attempts: z.int().min(0).max(10).default(0),
  })
  .refine((one) => one.schema === undefined || one.format === 'json', {
    path: ['schema'],
    error: 'needs "format: json"',
  });

/** The one validator of prompts, wherever they come from. */
export const promptFile = z.strictObject({
  format_version: z.literal(1).optional(),
  id,
  version,
  description: text.optional(),
  default_profile: id.optional(),
  inputs: z
    .array(input)
    .refine((all) => new Set(all.map((one) => one.name)).size === all.length, 'repeat a name')
    .default([]),
  messages: z.array(message).min(1),
  output: output.prefault({}),
});

export type PromptFile = z.infer<typeof promptFile>;
