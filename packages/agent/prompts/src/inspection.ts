import type { FoundProfile } from './profiles';
import type { Prompt } from './prompts';
import type { Message, PreparedRun } from './records';
import { layered, type Settings } from './settings';

export interface PromptDetails {
  readonly id: string;
  readonly version: number | string;
  readonly description: string | null;
  readonly file: string;
  readonly hash: string;
  readonly default_profile: string | null;
  readonly inputs: readonly {
    readonly name: string;
    readonly required: boolean;
    readonly description?: string;
  }[];
  readonly variables: readonly string[];
  /** As written, with nothing substituted. */
  readonly messages: readonly Message[];
  readonly output: PreparedRun['output'];
}

export interface ProfileDetails {
  readonly id: string;
  readonly origin: FoundProfile['origin'];
  readonly backend: string;
  readonly endpoint: string;
  /** The back end's, with the profile's over them. */
  readonly settings: Settings;
}

export function describePrompt(prompt: Prompt): PromptDetails {
  const {
    id,
    version,
    description = null,
    file,
    hash,
    default_profile = null,
    inputs,
    messages,
    uses,
  } = prompt;
  const variables = [...uses.keys()].filter((name) => !inputs.some((input) => input.name === name));
  return {
    id,
    version,
    description,
    file,
    hash,
    default_profile,
    inputs,
    variables,
    messages,
    output: { ...prompt.output, schema: prompt.schema?.json ?? null },
  };
}

export function describeProfile({ profile, origin, backend }: FoundProfile): ProfileDetails {
  return {
    id: profile.id,
    origin,
    backend: backend.id,
    endpoint: backend.endpoint,
    settings: layered(backend, profile),
  };
}
