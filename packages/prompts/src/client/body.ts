import type { JsonMap } from '../settings';
import type { Generation } from './model-client';

const NOT_STRICT = [
  'allOf',
  'oneOf',
  'not',
  'if',
  'dependentRequired',
  'dependentSchemas',
  'patternProperties',
  'prefixItems',
];

function isMap(value: unknown): value is JsonMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether a provider would accept this schema in strict mode, where it turns down any other. */
function isStrict(schema: unknown): boolean {
  if (!isMap(schema) || NOT_STRICT.some((keyword) => keyword in schema)) return false;
  const { type, properties, required, additionalProperties, items, anyOf, $defs, definitions } =
    schema;
  const isClosed =
    additionalProperties === false &&
    Object.keys(properties ?? {}).every(
      (name) => Array.isArray(required) && required.includes(name),
    );
  const inner = [properties, $defs, definitions].flatMap((map) =>
    isMap(map) ? Object.values(map) : [],
  );
  const isTyped = type !== undefined || anyOf !== undefined || '$ref' in schema;
  return (
    isTyped &&
    (isClosed || ![type].flat().includes('object')) &&
    [...inner, items ?? [], anyOf ?? []].flat().every(isStrict)
  );
}

function responseFormat({ output: { format, schema }, prompt }: Generation): object | undefined {
  if (schema === null) return format === 'json' ? { type: 'json_object' } : undefined;
  const name = prompt.id.replace(/[^\w-]/g, '_').slice(0, 64);
  return {
    type: 'json_schema',
    json_schema: { name, schema, strict: schema.type === 'object' && isStrict(schema) },
  };
}

/** The request of a chat completion. What is unset is left out. */
export function bodyFor(generation: Generation): string {
  const { backend, model, messages, settings, session_id } = generation;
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
    messages: messages.map(({ role, content, cache_control }) => ({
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
