import { systemCodeOf } from '@codegenie/errors';
import { setTimeout as sleep } from 'node:timers/promises';
import { withDeadline } from '../cancel';
import { GenerationError, PromptError } from '../errors';
import { bodyFor } from './body';
import { complaintIn, completionIn, generatedIn } from './completion';
import type { Generated, Generation, ModelClient } from './model-client';
import { retryWait, type Refused } from './retry';
import type { Reply, Transport } from './transport';

const TRANSPORT_SECONDS = 300;
const MAX_REPLY_BYTES = 32 * 2 ** 20;
/** Shorter than this, a key is a placeholder for a server that wants none, and may well be a common word. */
const SHORTEST_REAL_KEY = 8;

export interface HttpOptions {
  readonly transport: Transport;
  readonly maxRetries: number;
  readonly transportTimeoutSeconds?: number;
}

export function withoutKey(text: string, key: string | undefined): string {
  return key !== undefined && key.length >= SHORTEST_REAL_KEY ? text.replaceAll(key, '***') : text;
}

async function textOf({ body }: Reply): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) throw new GenerationError('malformed');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

async function post(
  { transport: send }: HttpOptions,
  generation: Generation,
  signal: AbortSignal,
): Promise<Refused & { readonly text: string }> {
  const { backend, apiKey } = generation;
  const headers = {
    'content-type': 'application/json',
    ...(apiKey !== undefined && { authorization: `Bearer ${apiKey}` }),
  };
  try {
    // A redirect is not followed, as it would take the prompt to a server that nobody named.
    const init = {
      method: 'POST',
      headers,
      body: bodyFor(generation),
      redirect: 'manual' as const,
      signal,
    };
    const response = await send(`${backend.endpoint.replace(/\/+$/, '')}/chat/completions`, init);
    const text = withoutKey(await textOf(response), apiKey);
    return {
      status: response.status,
      headers: response.headers,
      completion: completionIn(text),
      text,
    };
  } catch (cause) {
    if (cause instanceof PromptError) throw cause;
    const code = systemCodeOf(Reflect.get(Object(cause) as object, 'cause')) ?? systemCodeOf(cause);
    throw new GenerationError(code?.endsWith('_TIMEOUT') ? 'transport_timeout' : 'network', {
      cause,
      said: `${code ?? 'no answer'} from ${backend.endpoint}`,
    });
  }
}

function isLostConnection(error: unknown): error is GenerationError {
  return (
    error instanceof GenerationError &&
    (error.reason === 'network' || error.reason === 'transport_timeout')
  );
}

/** Unless the application set it, it does not cut short a profile that allows longer, or has no limit. */
function transportSecondsFor(options: HttpOptions, { settings }: Generation): number {
  const isBoundedByProfile = settings.timeout_seconds !== undefined;
  return options.transportTimeoutSeconds ?? (isBoundedByProfile ? 0 : TRANSPORT_SECONDS);
}

/** A client for OpenAI's chat completions, and servers like them. */
export function httpClient(options: HttpOptions): ModelClient {
  const onTimeout = (): Error => new GenerationError('transport_timeout');
  return {
    async generate(generation, { signal }): Promise<Generated> {
      for (let retries = 0; ; retries += 1) {
        const reply = await withDeadline(
          { seconds: transportSecondsFor(options, generation), signal, onTimeout },
          (inner) => post(options, generation, inner),
        ).catch((error: unknown) => {
          if (isLostConnection(error)) return error;
          throw error;
        });
        const isLost = reply instanceof GenerationError;
        if (!isLost && reply.status >= 200 && reply.status < 300)
          return generatedIn(reply.completion);
        const waitMs =
          retries < options.maxRetries
            ? retryWait(isLost ? undefined : reply, retries, Date.now(), Math.random())
            : undefined;
        if (waitMs === undefined)
          throw isLost
            ? reply
            : new GenerationError('http', {
                status: reply.status,
                said: complaintIn(reply.completion, reply.text),
              });
        await sleep(waitMs, undefined, { signal });
      }
    },
  };
}
