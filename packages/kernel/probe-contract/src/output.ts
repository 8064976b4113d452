import type { JsonObject } from './json';

export type Confidence = 'high' | 'medium' | 'low';

/** A warning or an error. `message` is our own text, so that it is the same on every machine. */
export type Diagnostic = {
  readonly code: string;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
};

export type ProbeOutput = {
  /** The summary that goes into `repo-context.yaml`. */
  readonly schemaSlice: JsonObject;
  /** The complete facts, which go into `raw/<probe>.json`. */
  readonly rawArtifacts: JsonObject;
  readonly confidence: Confidence;
  readonly warnings: readonly Diagnostic[];
  readonly errors: readonly Diagnostic[];
};
