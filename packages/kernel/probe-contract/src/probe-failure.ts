import { CodegenieError, messageOf } from '@codegenie/errors';
import type { Diagnostic } from './output';

/** Thrown to fail a probe with a code of its own. */
export class ProbeFailure extends Error {
  readonly code: string;

  constructor({ code, message }: Pick<Diagnostic, 'code' | 'message'>) {
    super(message);
    this.code = code;
  }
}

/** What the artifact says of something that a probe threw. */
export function toDiagnostic(thrown: unknown): Diagnostic {
  if (thrown instanceof ProbeFailure) return { code: thrown.code, message: thrown.message };
  if (thrown instanceof CodegenieError)
    return { code: thrown.code, message: `${thrown.message}; ${thrown.hint}` };
  return { code: 'PROBE_FAILED', message: messageOf(thrown) };
}
