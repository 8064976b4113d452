import { identityDigest } from '@codegenie/hashing';
import * as z from 'zod';
import { withDeadline } from './cancel';
import { withoutKey } from './client/http-client';
import type { Generated } from './client/model-client';
import { concealed } from './concealed';
import { GenerationError, invalidRequest, PromptError } from './errors';
import type { Parts } from './options';
import { judgeOutput, repairRequest } from './output';
import type { Frozen } from './prepare';
import { runResultSchema, usage, type Message, type RunResult, type Usage } from './records';

const generated = z.object({
  content: z.string(),
  usage: z.object(usage.shape).partial().optional(),
});

function keyFor({ env }: Parts, { apiKey, prepared }: Frozen): string | undefined {
  const variable = prepared.settings.api_key_env;
  const key = (apiKey ?? (variable === undefined ? undefined : env[variable]))?.trim() || undefined;
  if (key === undefined && variable !== undefined)
    throw new PromptError(
      'CREDENTIAL_MISSING',
      `${variable} is not set`,
      `set it to your key for ${prepared.backend}`,
    );
  // `fetch` would quote such a header in its error.
  if (key !== undefined && /[^!-~]/.test(key))
    throw invalidRequest('the key holds a space or a character that is not ASCII', 'copy it again');
  return key;
}

function generate(
  { client }: Parts,
  { prepared, backend, apiKey }: Frozen,
  messages: readonly Message[],
  signal: AbortSignal | undefined,
): Promise<Generated> {
  const { prompt, model, settings, output, session_id } = prepared;
  const copy = structuredClone({
    prompt,
    model,
    settings,
    output,
    session_id,
    backend,
    apiKey,
    messages: [...messages],
  });
  const shown = { prompt: prompt.id, backend: backend.id, model, messages: messages.length };
  return withDeadline(
    { seconds: settings.timeout_seconds, signal, onTimeout: () => new GenerationError('timeout') },
    async (inner) => {
      try {
        return generated.parse(await client.generate(concealed(copy, shown), { signal: inner }));
      } catch (cause) {
        throw cause instanceof PromptError ? cause : new GenerationError('client', { cause });
      }
    },
  );
}

function totalOf(answers: readonly Generated[]): Usage | null {
  const given = answers.flatMap((answer) => answer.usage ?? []);
  const sum = (of: (one: Partial<Usage>) => number | undefined): number =>
    given.reduce((total, one) => total + (of(one) ?? 0), 0);
  if (given.length === 0) return null;
  return {
    prompt_tokens: sum((one) => one.prompt_tokens),
    completion_tokens: sum((one) => one.completion_tokens),
    total_tokens: sum(
      (one) => one.total_tokens ?? (one.prompt_tokens ?? 0) + (one.completion_tokens ?? 0),
    ),
    cached_tokens: sum((one) => one.cached_tokens),
    reasoning_tokens: sum((one) => one.reasoning_tokens),
  };
}

/** Each repair shows the model only its latest answer, so the request does not keep growing. */
async function answer(
  parts: Parts,
  frozen: Frozen,
  signal: AbortSignal | undefined,
): Promise<ReturnType<typeof judgeOutput> & { answers: Generated[] }> {
  const { prepared, schema, apiKey } = frozen;
  const answers: Generated[] = [];
  for (let { messages } = prepared; ;) {
    const latest = await generate(parts, frozen, messages, signal);
    answers.push(latest);
    const judged = judgeOutput(withoutKey(latest.content, apiKey), prepared.output.format, schema);
    if (judged.diagnostics.length === 0 || answers.length > prepared.output.repair_attempts)
      return { ...judged, answers };
    messages = [
      ...prepared.messages,
      { role: 'assistant', content: judged.content },
      { role: 'user', content: repairRequest(judged.diagnostics, schema) },
    ];
  }
}

/** A run keeps its place at the back end through its repairs, so that none is turned away halfway. */
export async function execute(
  parts: Parts,
  frozen: Frozen,
  signal: AbortSignal | undefined,
): Promise<RunResult> {
  const startedAt = performance.now();
  const keyed = { ...frozen, apiKey: keyFor(parts, frozen) };
  const work = (): ReturnType<typeof answer> => answer(parts, keyed, signal);
  const { content, diagnostics, answers } = await (parts.gates.get(frozen.backend)?.(
    signal,
    work,
  ) ?? work());
  const {
    endpoint: _endpoint,
    settings: _settings,
    messages: _messages,
    output,
    hashes,
    duration_ms: preparingMs,
    ...common
  } = frozen.prepared;
  return runResultSchema.parse({
    ...common,
    duration_ms: preparingMs + Math.round(performance.now() - startedAt),
    artifact: {
      content,
      content_type: output.format === 'json' ? 'application/json' : 'text/plain',
    },
    validation: { valid: diagnostics.length === 0, diagnostics, repairs: answers.length - 1 },
    hashes: { ...hashes, output: identityDigest(content) },
    usage: totalOf(answers),
  });
}
