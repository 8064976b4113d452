import { ExitCode } from '@codegenie/errors';

export const EXIT_CODES: Readonly<Record<ExitCode, string>> = {
  [ExitCode.Success]: 'success: at least one probe succeeded',
  [ExitCode.Failure]: 'bad usage or config, an unwritable output, or an unexpected error',
  [ExitCode.AllProbesFailed]: 'every probe failed',
  [ExitCode.InvalidEnvelope]: 'the artifact failed its schema; the last good one stays',
  [ExitCode.Integrity]: 'an audit mismatch or a rejected plugin',
  [ExitCode.OutputIsLink]: 'an output path is a symbolic link',
  [ExitCode.SecretField]: 'a secret-shaped field reached the writer',
  [ExitCode.Findings]: '--strict, --check or --fail-on found something',
};
