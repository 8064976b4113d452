import type { Message } from '../records';
import type { Generation } from './model-client';
import { isMap, isStrict } from './strict-schema';

function responseFormat({ output, prompt, model, settings }: Generation): object | undefined {
  const { format, schema } = output;
  if (settings.response_format === false) return undefined;
  if (schema === null) return format === 'json' ? { type: 'json_object' } : undefined;
  const name = prompt.id.replace(/[^\w-]/g, '_').slice(0, 64);
  return { type: 'json_schema', json_schema: { name, schema, strict: isStrict(schema, model) } };
}

/**
 * What the messages must say about the output and do not. OpenAI refuses `json_object` unless one of
 * them has the word, and without `response_format` nothing else tells the model of the schema.
 */
function missingInstruction({ output, messages, settings }: Generation): string | undefined {
  if (output.format !== 'json') return undefined;
  if (output.schema === null)
    return messages.some(({ content }) => /json/i.test(content))
      ? undefined
      : 'Answer with JSON alone.';
  const schema = JSON.stringify(output.schema);
  return settings.response_format !== false ||
    messages.some(({ content }) => content.includes(schema))
    ? undefined
    : `Answer with JSON alone. It has to match this JSON Schema:\n${schema}`;
}

/** The instruction joins the last user message, as some chat templates demand that roles alternate. */
function messagesOf(generation: Generation): readonly Message[] {
  const { messages } = generation;
  const instruction = missingInstruction(generation);
  if (instruction === undefined) return messages;
  const last = messages.findLastIndex(({ role }) => role === 'user');
  if (last < 0) return [...messages, { role: 'user', content: instruction }];
  return messages.map((message, index) =>
    index === last ? { ...message, content: `${message.content}\n\n${instruction}` } : message,
  );
}

/** The request of a chat completion. What is unset is left out. */
export function bodyFor(generation: Generation): string {
  const { backend, model, settings, session_id } = generation;
  const {
    temperature,
    top_p,
    service_tier,
    reasoning_effort,
    max_tokens,
    extra_params: extras = {},
  } = settings;
  const response_format = responseFormat(generation);
  // Or OpenRouter may pick a provider that silently drops the format.
  const provider = response_format && {
    provider: { require_parameters: true, ...(isMap(extras.provider) && extras.provider) },
  };
  return JSON.stringify({
    ...extras,
    ...(backend.dialect === 'openrouter' && { session_id, ...provider }),
    model,
    messages: messagesOf(generation).map(({ role, content, cache_control }) => ({
      role,
      content: cache_control ? [{ type: 'text', text: content, cache_control }] : content,
    })),
    temperature,
    top_p,
    service_tier,
    reasoning_effort,
    [backend.max_tokens_field ?? 'max_tokens']: max_tokens,
    response_format,
  });
}
