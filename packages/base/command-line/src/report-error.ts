import { CodegenieError, messageOf } from '@codegenie/errors';
import type { AppContext } from './app';
import type { Output } from './host';
import { toJson } from './print';
import { inert } from './style';

function explained(thrown: unknown): CodegenieError {
  return thrown instanceof CodegenieError
    ? thrown
    : new CodegenieError(
        'UNEXPECTED',
        messageOf(thrown),
        'this is a bug in codegenie; --verbose shows where',
      );
}

/** Prints an error as one line and a hint, and gives its exit code. */
export function reportError(thrown: unknown, stderr: Output): number {
  const { code, message, hint, exitCode } = explained(thrown);
  stderr.write(`error ${code}: ${inert(message)}\nhint: ${inert(hint)}\n`);
  return exitCode;
}

/** What `--json` prints for an error. */
export function errorAsJson(thrown: unknown): {
  readonly format_version: 1;
  readonly error: Pick<CodegenieError, 'code' | 'message' | 'hint'>;
} {
  const { code, message, hint } = explained(thrown);
  return { format_version: 1, error: { code, message, hint } };
}

/** The words before `--`. */
export function optionsIn(argv: readonly string[]): readonly string[] {
  return argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
}

/**
 * As `reportError`, and with `--json` also as one line of JSON on stdout. It goes by the words,
 * because a command line that could not be parsed has no options.
 */
export function reportCommandError(
  thrown: unknown,
  { host, argv }: Pick<AppContext, 'host' | 'argv'>,
): number {
  if (optionsIn(argv).includes('--json')) host.stdout.write(toJson(errorAsJson(thrown)));
  return reportError(thrown, host.stderr);
}
