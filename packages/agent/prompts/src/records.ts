import * as z from 'zod';
import { cacheControl, role, version } from './prompt-file';
import { jsonMap, settings } from './settings';

/** About 25 days: the most that a timer, or a 32-bit reader of the JSON, can hold. */
const LONGEST_MS = 2 ** 31 - 1;

const digest = z.string().regex(/^sha256:[\da-f]{64}$/);
const count = z.int().min(0);
const hashes = z.strictObject({
  prompt: digest,
  messages: digest,
  inputs: z.record(z.string(), digest),
});
const message = z.strictObject({
  role,
  content: z.string(),
  cache_control: cacheControl.optional(),
});

export const usage = z.strictObject({
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: count,
  cached_tokens: count,
  reasoning_tokens: count,
});

const common = {
  format_version: z.literal(1),
  prompt: z.strictObject({ id: z.string(), version }),
  profile: z.string(),
  backend: z.string(),
  model: z.string(),
  session_id: z.string(),
  duration_ms: z.int().min(0).max(LONGEST_MS),
};

/** Reads and writes a prepared run's JSON. */
export const preparedRunSchema = z.strictObject({
  ...common,
  endpoint: z.string(),
  settings: settings.omit({ model: true }),
  messages: z.array(message),
  output: z.strictObject({
    format: z.enum(['text', 'json']),
    schema: jsonMap.nullable(),
    repair_attempts: count,
  }),
  hashes,
});

/** Reads and writes a result's JSON. */
export const runResultSchema = z.strictObject({
  ...common,
  artifact: z.strictObject({
    content: z.string(),
    content_type: z.enum(['text/plain', 'application/json']),
  }),
  validation: z.strictObject({
    valid: z.boolean(),
    diagnostics: z.array(z.strictObject({ path: z.string(), message: z.string() })),
    repairs: count,
  }),
  hashes: hashes.extend({ output: digest }),
  /** Summed over repairs. Null if the server gave none. */
  usage: usage.nullable(),
});

export type Message = z.infer<typeof message>;
export type Usage = z.infer<typeof usage>;
/** All that would be sent, but for the key. */
export type PreparedRun = z.infer<typeof preparedRunSchema>;
export type RunResult = z.infer<typeof runResultSchema>;
