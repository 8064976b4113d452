import * as z from 'zod';
import { GenerationError } from '../errors';
import type { Generated } from './model-client';

const LONGEST_SAID = 500;

const count = z.int().min(0).optional().catch(undefined);
const failure = z.union([
  z.string().transform((message) => ({ message, code: undefined, type: undefined })),
  z.object({
    message: z.string().nullish(),
    code: z.unknown().optional(),
    type: z.unknown().optional(),
  }),
]);

const parts = z.array(z.object({ type: z.string(), text: z.string().optional() }));

const choice = z.object({
  finish_reason: z.string().nullish(),
  error: failure.nullish(),
  message: z
    .object({ content: z.union([z.string(), parts]).nullish(), refusal: z.string().nullish() })
    .nullish(),
});

const completion = z.object({
  error: failure.nullish(),
  choices: z.array(choice).nullish(),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      total_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count }).nullish(),
      completion_tokens_details: z.object({ reasoning_tokens: count }).nullish(),
    })
    .nullish()
    .catch(undefined),
});

export type Completion = z.infer<typeof completion>;

export function completionIn(body: string): Completion | undefined {
  try {
    return completion.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

function shortened(said: string | null | undefined): string | undefined {
  return said?.slice(0, LONGEST_SAID);
}

/** Why a request was turned down. Not every server says it in OpenAI's form, but a web page says nothing of use. */
export function complaintIn(found: Completion | undefined, body: string): string | undefined {
  const line = body.trim().replace(/\s+/g, ' ');
  return shortened(found?.error?.message ?? (/^[^<]/.test(line) ? line : undefined));
}

/** What a 200 came to. Once generation has begun, a provider can only report a failure in the body. */
export function generatedIn(found: Completion | undefined): Generated {
  const [first] = found?.choices ?? [];
  const error = found?.error ?? first?.error;
  const finish = first?.finish_reason;
  if (error || finish === 'error')
    throw new GenerationError('provider', {
      said: shortened(error?.message),
      status: typeof error?.code === 'number' ? error.code : undefined,
    });
  if (!found?.choices) throw new GenerationError('malformed');
  const { content: written, refusal } = first?.message ?? {};
  if (refusal || finish === 'content_filter')
    throw new GenerationError('refusal', { said: shortened(refusal) });
  if (finish === 'length') throw new GenerationError('truncated');
  const content = Array.isArray(written)
    ? written.map(({ type, text = '' }) => (type === 'text' ? text : '')).join('')
    : written;
  if (!content?.trim()) throw new GenerationError('empty');
  if (!found.usage) return { content };
  const {
    prompt_tokens_details: ofPrompt,
    completion_tokens_details: ofCompletion,
    ...totals
  } = found.usage;
  return { content, usage: { ...totals, ...ofPrompt, ...ofCompletion } };
}
