import * as z from 'zod';

const DEEPEST_JSON = 64;
const LONGEST_TIMEOUT_SECONDS = 86_400;

/** These have a setting of their own, or would change what kind of answer comes back. */
const RESERVED =
  'model messages stream response_format temperature top_p max_tokens max_completion_tokens service_tier reasoning_effort session_id'.split(
    ' ',
  );

/** Unlike zod's own check, this survives a cycle. */
function isJson(value: unknown, ancestors: readonly unknown[] = []): boolean {
  if (typeof value !== 'object')
    return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
  if (value === null) return true;
  const prototype: unknown = Object.getPrototypeOf(value);
  const isPlain =
    Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null;
  if (!isPlain || ancestors.includes(value) || ancestors.length > DEEPEST_JSON) return false;
  const members: unknown[] = Array.isArray(value) ? Array.from(value) : Object.values(value);
  return members.every((member) => isJson(member, [...ancestors, value]));
}

export type JsonMap = Record<string, z.core.util.JSONType>;

/** What comes out is a copy. */
export const jsonMap = z
  .custom<JsonMap>(
    (value) =>
      isJson(value) && typeof value === 'object' && value !== null && !Array.isArray(value),
    'must be a map of JSON values, with no cycle',
  )
  .transform((value) => JSON.parse(JSON.stringify(value)) as JsonMap);

export const text = z.string().min(1);
export const id = z.string().regex(/^\w[\w./:-]*$/, 'must be letters, digits and . / : _ -');

export const settings = z
  .strictObject({
    model: z.string().trim().min(1),
    temperature: z.number().min(0).max(2),
    top_p: z.number().min(0).max(1),
    max_tokens: z.int().min(0),
    /** For one answer, with its retries. 0 is no limit. */
    timeout_seconds: z.number().min(0).max(LONGEST_TIMEOUT_SECONDS),
    service_tier: text,
    reasoning_effort: text,
    /** False for a server that refuses the field. The output is still validated. */
    response_format: z.boolean(),
    // A key pasted here by mistake fails this, and the message does not repeat it.
    api_key_env: z
      .string()
      .regex(/^[A-Z_][A-Z\d_]*$/, "must be an environment variable's name, in capitals"),
    extra_params: jsonMap.refine(
      (params) => RESERVED.every((name) => !(name in params)),
      `must not set ${RESERVED.join(', ')}`,
    ),
  })
  .partial();

/** Unset differs from 0: only what is unset falls back to the layer below. */
export type Settings = z.infer<typeof settings>;

function isEndpoint(written: string): boolean {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  return (
    /^https?:$/.test(url?.protocol ?? '') &&
    !url?.username &&
    !url?.password &&
    !url?.search &&
    !url?.hash
  );
}

export const endpoint = z
  .string()
  .refine(isEndpoint, 'must be an http or https URL, with no user, password or query');

/** Later layers win. `extra_params` are merged by key. */
export function layered(...layers: readonly Settings[]): Settings {
  const names = Object.keys(settings.shape);
  const entries = layers.flatMap((layer) =>
    Object.entries<unknown>(layer).filter(
      ([name, value]) => names.includes(name) && value !== undefined,
    ),
  );
  const extras = layers.flatMap((layer) => Object.entries(layer.extra_params ?? {}));
  return settings.parse({
    ...Object.fromEntries(entries),
    ...(extras.length > 0 && { extra_params: Object.fromEntries(extras) }),
  });
}
