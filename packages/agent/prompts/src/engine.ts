import { unlessAborted } from './cancel';
import { concealed } from './concealed';
import { invalidRequest } from './errors';
import { execute } from './execute';
import {
  describeProfile,
  describePrompt,
  type ProfileDetails,
  type PromptDetails,
} from './inspection';
import { listPrompts, type PromptList } from './listing';
import { partsOf, type EngineOptions } from './options';
import { freeze, type Frozen } from './prepare';
import { findProfile } from './profiles';
import { findPrompt } from './prompts';
import { preparedRunSchema, type PreparedRun, type RunResult } from './records';
import { checkRequest, type PromptRequest, type RequestFields } from './request';

export interface CallOptions {
  readonly signal?: AbortSignal;
}

/** A run whose sources are all read, so that what was looked at is what is sent. It is used or discarded once. */
export interface Execution {
  /** A fresh copy each time, also after it was used or discarded. */
  details(): PreparedRun;
  /** Forgets its key. False if it was already used or discarded. */
  discard(): boolean;
}

export interface Engine {
  /** Needs no key and no network. */
  prepare(request: PromptRequest | RequestFields, options?: CallOptions): Promise<PreparedRun>;
  prepareExecution(
    request: PromptRequest | RequestFields,
    options?: CallOptions,
  ): Promise<Execution>;
  /** Output that stays invalid is a result, with diagnostics, and not an error. */
  run(
    request: PromptRequest | RequestFields | Execution,
    options?: CallOptions,
  ): Promise<RunResult>;
  listPrompts(): PromptList;
  inspectPrompt(name: string): PromptDetails;
  inspectProfile(id: string): ProfileDetails;
}

function isExecution(given: unknown): given is Execution {
  return typeof given === 'object' && given !== null && 'discard' in given;
}

export function createEngine(options: EngineOptions): Engine {
  const parts = partsOf(options);
  const unused = new WeakMap<Execution, Frozen>();
  const frozenFor = (
    request: PromptRequest | RequestFields,
    { signal }: CallOptions = {},
  ): Promise<Frozen> => unlessAborted(signal, () => freeze(parts, checkRequest(request), signal));

  /** Synchronous, so that of two who race for it only one gets it. */
  function take(execution: Execution): Frozen {
    const frozen = unused.get(execution);
    unused.delete(execution);
    if (frozen) return frozen;
    throw invalidRequest(
      'that execution was already used or discarded, or belongs to another engine',
      'prepare it again',
    );
  }

  function executionOf(prepared: PreparedRun): Execution {
    const execution: Execution = {
      details: () => preparedRunSchema.parse(prepared),
      discard: () => unused.delete(execution),
    };
    return Object.freeze(
      concealed(execution, { prompt: prepared.prompt.id, profile: prepared.profile }),
    );
  }

  return {
    prepare: async (request, call) => (await frozenFor(request, call)).prepared,
    async prepareExecution(request, call): Promise<Execution> {
      const frozen = await frozenFor(request, call);
      const execution = executionOf(frozen.prepared);
      unused.set(execution, frozen);
      return execution;
    },
    run: async (given, call) =>
      execute(parts, isExecution(given) ? take(given) : await frozenFor(given, call), call?.signal),
    listPrompts: () => listPrompts(parts.prompts),
    inspectPrompt: (name) => describePrompt(findPrompt(parts.prompts, name)),
    inspectProfile: (id) => describeProfile(findProfile(parts.profiles, id)),
  };
}
