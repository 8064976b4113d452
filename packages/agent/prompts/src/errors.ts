import { CodegenieError } from '@codegenie/errors';

const KINDS = {
  PROMPT_CONFIG_INVALID: 'invalid_config',
  PROMPT_REQUEST_INVALID: 'invalid_request',
  PROFILE_REQUIRED: 'invalid_request',
  CREDENTIAL_MISSING: 'invalid_request',
  PROMPT_NOT_FOUND: 'not_found',
  PROFILE_NOT_FOUND: 'not_found',
  PROMPT_LOAD_FAILED: 'load_failed',
  PROFILE_LOAD_FAILED: 'load_failed',
  ARTIFACT_LOAD_FAILED: 'artifact_load',
  GENERATION_FAILED: 'generation',
  CANCELLED: 'cancelled',
  CAPACITY_EXCEEDED: 'capacity',
} as const;

export type PromptErrorCode = keyof typeof KINDS;

export const INSPECT: unique symbol = Symbol.for('nodejs.util.inspect.custom');

/** All that an engine throws. Its `cause` may quote anything, so printing the error leaves that out. */
export class PromptError extends CodegenieError {
  override readonly name: string = 'PromptError';
  declare readonly code: PromptErrorCode;
  readonly kind: (typeof KINDS)[PromptErrorCode];

  constructor(code: PromptErrorCode, message: string, hint: string, options?: ErrorOptions) {
    super(code, message, hint, options);
    this.kind = KINDS[code];
  }

  toJSON(): object {
    return { ...Object.fromEntries(Object.entries(this)), message: this.message };
  }

  [INSPECT](): string {
    return `${this.stack ?? this.message}\n${JSON.stringify(this)}`;
  }
}

const GENERATION = {
  refusal: ['the model refused', 'reword the prompt, or use another model'],
  truncated: [
    'the answer was cut off at the token limit',
    'raise max_tokens, or shorten the input',
  ],
  empty: ['the answer was empty', 'run it again, or use another model'],
  provider: ['the provider reported an error in mid-answer', 'run it again'],
  http: ['the server turned the request down', "check the profile's endpoint, model and key"],
  malformed: [
    'the answer is not a chat completion',
    'check that the endpoint ends where /chat/completions begins',
  ],
  network: [
    'the server could not be reached',
    "check the profile's endpoint, and that the server is running",
  ],
  transport_timeout: [
    'the server did not answer in time',
    "check the server, or set the profile's timeout_seconds or the engine's transportTimeoutSeconds",
  ],
  timeout: ['the answer took longer than timeout_seconds', 'raise it, or set it to 0'],
  client: ['the model client failed', "see the error's cause"],
} as const;

export type GenerationReason = keyof typeof GENERATION;

export class GenerationError extends PromptError {
  override readonly name: string = 'GenerationError';
  readonly reason: GenerationReason;
  readonly status: number | undefined;
  readonly #said: string | undefined;

  constructor(
    reason: GenerationReason,
    { status, said, ...options }: ErrorOptions & { status?: number; said?: string } = {},
  ) {
    const [message, hint] = GENERATION[reason];
    super(
      'GENERATION_FAILED',
      status === undefined ? message : `${message} (${status})`,
      hint,
      options,
    );
    this.reason = reason;
    this.status = status;
    this.#said = said;
  }

  /** The server's or the model's own words. They may quote the input, so they are not in the message. */
  get said(): string | undefined {
    return this.#said;
  }
}

export class CapacityError extends PromptError {
  override readonly name: string = 'CapacityError';
  readonly backend: string;

  constructor(backend: string) {
    super(
      'CAPACITY_EXCEEDED',
      `the back end "${backend}" has no room for another call`,
      'try later, or raise its max_running or max_waiting',
    );
    this.backend = backend;
  }
}

export function invalidRequest(message: string, hint: string): PromptError {
  return new PromptError('PROMPT_REQUEST_INVALID', message, hint);
}

/** Gives one of our own errors another code. Anything else is a bug, and passes through. */
export function recoded(error: unknown, code: PromptErrorCode): unknown {
  return error instanceof CodegenieError
    ? new PromptError(code, error.message, error.hint, { cause: error })
    : error;
}
