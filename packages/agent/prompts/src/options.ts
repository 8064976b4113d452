import { checkValue } from '@codegenie/config/checked-yaml';
import * as z from 'zod';
import { backend, localBackend, openRouterBackend, type Backend } from './backends';
import { gateFor, type Gate } from './capacity';
import { httpClient } from './client/http-client';
import type { ModelClient } from './client/model-client';
import { nodeTransport } from './client/transport';
import { recoded } from './errors';
import { backendOf, profile, type Profile, type ProfilePlaces } from './profiles';
import type { PromptPlaces } from './prompts';
import { defaultReader, MAX_INPUT_BYTES, type ArtifactReader } from './reader';
import { openSource, source, type Source } from './sources/source';

type Environment = Readonly<Record<string, string | undefined>>;

export interface EngineOptions {
  /** With several, the first that has a prompt wins. */
  readonly prompts: Source | readonly Source[];
  /** A profile is looked for in these three in this order, and then among the built-in ones. */
  readonly inMemoryProfiles?: readonly Profile[];
  readonly profiles?: Source;
  readonly fallbackProfiles?: Source;
  /** Without it, a schema is found relative to its prompt. */
  readonly schemas?: Source;
  /** One called `openrouter` or `local` replaces the built-in one. */
  readonly backends?: readonly Backend[];
  readonly client?: ModelClient;
  readonly reader?: ArtifactReader;
  /** Where `api_key_env` is looked up, at each run. By default, the process's. */
  readonly env?: Environment;
  /** The rest is for the built-in client and reader. */
  readonly fetch?: typeof fetch;
  /** 2 by default. */
  readonly maxRetries?: number;
  /** For each HTTP request. 0 is no limit. By default, 300 for a run that has no `timeout_seconds`. */
  readonly transportTimeoutSeconds?: number;
  /** For each file. 4 MB by default. */
  readonly maxInputBytes?: number;
}

/** What one engine is made of. It shares none of it with another. */
export interface Parts {
  readonly prompts: PromptPlaces;
  readonly profiles: ProfilePlaces;
  readonly gates: ReadonlyMap<Backend, Gate>;
  readonly client: ModelClient;
  readonly reader: ArtifactReader;
  readonly env: Environment;
}

function having<Value>(method: string): z.ZodType<Value> {
  return z.custom<Value>(
    (value) => typeof Reflect.get(Object(value) as object, method) === 'function',
    `must have a method "${method}"`,
  );
}

function distinct<Item extends { id: string }>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(item)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'repeat an id')
    .default([]);
}

const engineOptions = z.strictObject({
  prompts: z.union(
    [source.transform((one) => [one]), z.array(source).min(1)],
    'must be { dir }, { file } or { files }, or a list of them',
  ),
  inMemoryProfiles: distinct(profile),
  profiles: source.optional(),
  fallbackProfiles: source.optional(),
  schemas: source.optional(),
  backends: distinct(backend),
  client: having<ModelClient>('generate').optional(),
  reader: having<ArtifactReader>('read').optional(),
  env: z
    .custom<Environment>((value) => typeof value === 'object' && value !== null, 'must be a map')
    .optional(),
  fetch: z
    .custom<typeof fetch>((value) => typeof value === 'function', 'must be a function')
    .optional(),
  maxRetries: z.int().min(0).max(20).default(2),
  transportTimeoutSeconds: z.number().min(0).max(86_400).optional(),
  maxInputBytes: z.int().min(0).default(MAX_INPUT_BYTES),
});

function assemble(options: z.output<typeof engineOptions>): Parts {
  const builtIn = [openRouterBackend(), localBackend()].filter(
    ({ id }) => !options.backends.some((one) => one.id === id),
  );
  const backends = [...options.backends, ...builtIn];
  const env = options.env ? { ...options.env } : process.env;
  for (const one of options.inMemoryProfiles) backendOf(one, backends, `the profile "${one.id}"`);
  const [configured, fallback, schemas] = [
    options.profiles,
    options.fallbackProfiles,
    options.schemas,
  ].map((one) => one && openSource(one));
  return {
    prompts: { sources: options.prompts.map(openSource), schemas },
    profiles: { inMemory: options.inMemoryProfiles, configured, fallback, backends },
    gates: new Map(backends.map((one) => [one, gateFor(one)])),
    client: options.client ?? httpClient({ ...options, transport: options.fetch ?? nodeTransport }),
    reader: options.reader ?? defaultReader(options.maxInputBytes, env.HOME),
    env,
  };
}

/** Checking makes a deep copy, and reads no source. */
export function partsOf(options: EngineOptions): Parts {
  try {
    return assemble(checkValue(options, 'the configuration', engineOptions));
  } catch (error) {
    throw recoded(error, 'PROMPT_CONFIG_INVALID');
  }
}
