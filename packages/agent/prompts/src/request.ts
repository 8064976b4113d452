import { checkValue } from '@codegenie/config/checked-yaml';
import * as z from 'zod';
import { INSPECT, recoded } from './errors';
import { name } from './prompt-file';
import { settings, text } from './settings';

const reference = z.union(
  [
    z.strictObject({ text: z.string() }),
    z.strictObject({ file: text }),
    z.strictObject({ repository: text }),
  ],
  'must be { text }, { file } or { repository }',
);

/** Inline text, a file, or a repository whose brief is the input. */
export type InputReference = z.infer<typeof reference>;

const request = z.strictObject({
  /** An id, for its highest version, or `id@version`. */
  prompt: text,
  profile: text.optional(),
  vars: z.record(name, z.string()).default({}),
  inputs: z.record(name, reference).default({}),
  settings: settings.default({}),
  /** It wins over `api_key_env`. */
  apiKey: text.optional(),
  sessionId: text.max(256).optional(),
});

export type RequestFields = z.input<typeof request>;
export type CheckedRequest = z.output<typeof request>;

const fieldsOf = new WeakMap<object, CheckedRequest>();

/** A request that is safe to log: it shows the names of its variables and inputs, and nothing that they hold. */
export class PromptRequest {
  constructor(fields: RequestFields) {
    fieldsOf.set(this, checkRequest(fields));
  }

  toJSON(): object {
    const { prompt, profile, vars, inputs } = checkRequest(this);
    return { prompt, profile, vars: Object.keys(vars), inputs: Object.keys(inputs) };
  }

  [INSPECT](): string {
    return `PromptRequest ${JSON.stringify(this)}`;
  }
}

/** Gives a copy, which later changes to what was given do not reach. */
export function checkRequest(given: PromptRequest | RequestFields): CheckedRequest {
  try {
    return fieldsOf.get(given) ?? checkValue(given, 'the request', request);
  } catch (error) {
    throw recoded(error, 'PROMPT_REQUEST_INVALID');
  }
}
