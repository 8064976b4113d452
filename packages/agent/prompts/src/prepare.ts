import { nearest } from '@codegenie/errors';
import { identityDigest } from '@codegenie/hashing';
import { randomUUID } from 'node:crypto';
import type { Backend } from './backends';
import { unlessAborted } from './cancel';
import { concealed } from './concealed';
import { invalidRequest, PromptError } from './errors';
import type { Parts } from './options';
import { findProfile } from './profiles';
import { findPrompt, type Prompt } from './prompts';
import { unreadableInput, type ArtifactReader } from './reader';
import { preparedRunSchema, type PreparedRun } from './records';
import type { CheckedRequest, InputReference } from './request';
import type { OutputSchema } from './schema';
import { layered } from './settings';
import { substitute } from './template';

/** A run with every source read. Nothing outside the engine ever holds one. */
export interface Frozen {
  readonly prepared: PreparedRun;
  readonly backend: Backend;
  readonly schema: OutputSchema | undefined;
  readonly apiKey: string | undefined;
}

function checkNames(
  { id, inputs: declared, uses, file }: Prompt,
  { vars, inputs }: CheckedRequest,
): void {
  const names = declared.map(({ name }) => name);
  const unknown = Object.keys(inputs).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const guess = nearest(unknown, names);
    throw invalidRequest(
      `${id} has no input "${unknown}"`,
      guess ? `did you mean "${guess}"?` : `declare it under "inputs" in ${file}`,
    );
  }
  const shadow = names.find((name) => Object.hasOwn(vars, name));
  if (shadow !== undefined)
    throw invalidRequest(`"${shadow}" is an input of ${id}, not a variable`, 'give it as an input');
  const absent = declared.find(
    ({ name, required }) => required && !Object.hasOwn(inputs, name),
  )?.name;
  if (absent !== undefined)
    throw invalidRequest(`${uses.get(absent) ?? file} needs the input "${absent}"`, 'give it');
  for (const [name, place] of uses) {
    if (names.includes(name) || Object.hasOwn(vars, name)) continue;
    const guess = nearest(name, Object.keys(vars));
    throw invalidRequest(
      `${place} needs the variable "${name}"`,
      guess ? `you gave "${guess}"` : String.raw`give it, or write \{{ for literal braces`,
    );
  }
}

function readInput(
  reader: ArtifactReader,
  name: string,
  reference: InputReference,
  signal: AbortSignal | undefined,
): Promise<string> {
  return unlessAborted(signal, async () => {
    try {
      const content: unknown = await reader.read(concealed({ ...reference }, { input: name }), {
        signal,
      });
      if (typeof content === 'string') return content;
      throw new TypeError('a reader must give a string');
    } catch (cause) {
      throw unreadableInput(name, cause);
    }
  });
}

export async function freeze(
  parts: Parts,
  request: CheckedRequest,
  signal: AbortSignal | undefined,
): Promise<Frozen> {
  const startedAt = performance.now();
  const prompt = findPrompt(parts.prompts, request.prompt);
  checkNames(prompt, request);
  const profileId = request.profile ?? prompt.default_profile;
  if (profileId === undefined)
    throw new PromptError(
      'PROFILE_REQUIRED',
      `${prompt.id} has no default profile`,
      'name a profile',
    );
  const { profile, backend } = findProfile(parts.profiles, profileId);
  const { model, ...settings } = layered(backend, profile, request.settings);
  const inputs = new Map<string, string>();
  for (const [name, reference] of Object.entries(request.inputs))
    inputs.set(name, await readInput(parts.reader, name, reference, signal));
  const values = new Map([...Object.entries(request.vars), ...inputs]);
  const messages = prompt.messages.map((message) => ({
    ...message,
    content: substitute(message.content, (name) => values.get(name) ?? ''),
  }));
  const prepared = preparedRunSchema.parse({
    format_version: 1,
    prompt: { id: prompt.id, version: prompt.version },
    profile: profile.id,
    backend: backend.id,
    model,
    session_id: request.sessionId ?? randomUUID(),
    duration_ms: Math.round(performance.now() - startedAt),
    endpoint: backend.endpoint,
    settings,
    messages,
    output: { ...prompt.output, schema: prompt.schema?.json ?? null },
    hashes: {
      prompt: prompt.hash,
      messages: identityDigest(JSON.stringify(messages)),
      inputs: Object.fromEntries(
        Array.from(inputs, ([name, content]) => [name, identityDigest(content)]),
      ),
    },
  });
  return { prepared, backend, schema: prompt.schema, apiKey: request.apiKey };
}
