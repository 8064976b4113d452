import * as z from 'zod';
import { endpoint, id, settings } from './settings';

export const backend = settings.extend({
  id,
  endpoint,
  /** `max_tokens` unless said otherwise. OpenAI's newer models take only the other. */
  max_tokens_field: z.enum(['max_tokens', 'max_completion_tokens']).optional(),
  /** OpenRouter also gets the session id, and is told not to drop the output's schema. */
  dialect: z.enum(['openai', 'openrouter']).optional(),
  /** Each is unlimited if unset. */
  max_running: z.int().min(0).optional(),
  max_waiting: z.int().min(0).optional(),
});

/** A server, its limits, and the settings that its profiles start from. */
export type Backend = z.infer<typeof backend>;

export function openRouterBackend(overrides: Partial<Backend> = {}): Backend {
  return {
    id: 'openrouter',
    endpoint: 'https://openrouter.ai/api/v1',
    api_key_env: 'OPENROUTER_API_KEY',
    dialect: 'openrouter',
    ...overrides,
  };
}

/** A server on this machine, which by default is given one call at a time. */
export function localBackend(overrides: Partial<Backend> = {}): Backend {
  return { id: 'local', endpoint: 'http://127.0.0.1:8080/v1', max_running: 1, ...overrides };
}
