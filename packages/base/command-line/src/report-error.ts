import { CodegenieError, messageOf } from '@codegenie/errors';
import type { Output } from './host';
import { inert } from './style';

/** Prints an error as one line and a hint, and gives its exit code. */
export function reportError(thrown: unknown, stderr: Output): number {
  const { code, message, hint, exitCode } =
    thrown instanceof CodegenieError
      ? thrown
      : new CodegenieError(
          'UNEXPECTED',
          messageOf(thrown),
          'this is a bug in codegenie; --verbose shows where',
        );
  stderr.write(`error ${code}: ${inert(message)}\nhint: ${inert(hint)}\n`);
  return exitCode;
}
