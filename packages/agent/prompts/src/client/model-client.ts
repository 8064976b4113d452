import type { Backend } from '../backends';
import type { PreparedRun, Usage } from '../records';

/** One call to a model. It is a copy, which the client may change, and logging it shows no message or key. */
export interface Generation extends Pick<
  PreparedRun,
  'prompt' | 'model' | 'settings' | 'messages' | 'output' | 'session_id'
> {
  backend: Backend;
  apiKey: string | undefined;
}

export interface Generated {
  readonly content: string;
  readonly usage?: Partial<Usage>;
}

export interface ModelClient {
  /** `signal` aborts on cancellation and at `timeout_seconds`. */
  generate(generation: Generation, options: { readonly signal: AbortSignal }): Promise<Generated>;
}
