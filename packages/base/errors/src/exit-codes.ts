/** The exit codes of `codegenie`. */
export const ExitCode = {
  Success: 0,
  Failure: 1,
  AllProbesFailed: 2,
  InvalidEnvelope: 3,
  Integrity: 4,
  OutputIsLink: 5,
  SecretField: 6,
  Findings: 7,
} as const;

export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];
