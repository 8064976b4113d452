import { ExitCode } from './exit-codes';

const EXIT_CODES = {
  BAD_USAGE: ExitCode.Failure,
  TRAY_UNAVAILABLE: ExitCode.Failure,
  UNEXPECTED: ExitCode.Failure,
  PATH_NOT_FOUND: ExitCode.Failure,
  PATH_NOT_A_FOLDER: ExitCode.Failure,
  PATH_UNREADABLE: ExitCode.Failure,
  CONFIG_UNREADABLE: ExitCode.Failure,
  CONFIG_BAD_SYNTAX: ExitCode.Failure,
  CONFIG_UNKNOWN_KEY: ExitCode.Failure,
  CONFIG_BAD_VALUE: ExitCode.Failure,
  CONFIG_USER_ONLY: ExitCode.Failure,
  PROBE_INVALID: ExitCode.Failure,
  PROBE_DUPLICATE: ExitCode.Failure,
  PROBE_UNKNOWN: ExitCode.Failure,
  PROBE_CYCLE: ExitCode.Failure,
  INPUT_NOT_DECLARED: ExitCode.Failure,
  PARSER_UNAVAILABLE: ExitCode.Failure,
  CACHE_CHANGED: ExitCode.Failure,
  EXEC_NOT_ALLOWED: ExitCode.Failure,
  EXEC_MISSING: ExitCode.Failure,
  EXEC_BAD_FOLDER: ExitCode.Failure,
  EXEC_TIMEOUT: ExitCode.Failure,
  EXEC_OUTPUT_LIMIT: ExitCode.Failure,
  LOCK_TIMEOUT: ExitCode.Failure,
  OUTPUT_NOT_WRITABLE: ExitCode.Failure,
  OUTPUT_NOT_OURS: ExitCode.Failure,
  GIT_FAILED: ExitCode.Failure,
  ENGINE_UNAVAILABLE: ExitCode.Failure,
  DOWNLOAD_FAILED: ExitCode.Failure,
  GITHUB_FAILED: ExitCode.Failure,
  GITHUB_SIGNED_OUT: ExitCode.Failure,
  AGENT_FAILED: ExitCode.Failure,
  SANDBOX_UNAVAILABLE: ExitCode.Failure,
  CHECK_FAILED: ExitCode.Failure,
  SHARING_CONFLICT: ExitCode.Failure,
  SIGN_IN_FAILED: ExitCode.Failure,
  ADVISORIES_UNREADABLE: ExitCode.Failure,
  STATE_UNREADABLE: ExitCode.Failure,
  NOT_FOUND: ExitCode.Failure,
  FACTS_UNAVAILABLE: ExitCode.Failure,
  NOTHING_GATHERED: ExitCode.Failure,
  AUDIT_WRITE_FAILED: ExitCode.Failure,
  PROMPT_CONFIG_INVALID: ExitCode.Failure,
  PROMPT_REQUEST_INVALID: ExitCode.Failure,
  PROFILE_REQUIRED: ExitCode.Failure,
  CREDENTIAL_MISSING: ExitCode.Failure,
  PROMPT_NOT_FOUND: ExitCode.Failure,
  PROFILE_NOT_FOUND: ExitCode.Failure,
  PROMPT_LOAD_FAILED: ExitCode.Failure,
  PROFILE_LOAD_FAILED: ExitCode.Failure,
  ARTIFACT_LOAD_FAILED: ExitCode.Failure,
  GENERATION_FAILED: ExitCode.Failure,
  CANCELLED: ExitCode.Failure,
  CAPACITY_EXCEEDED: ExitCode.Failure,
  REGISTRY_CORRUPT: ExitCode.Failure,
  REGISTRY_UNAVAILABLE: ExitCode.Failure,
  UNCOMMITTED_CHANGES: ExitCode.Failure,
  SETUP_NEEDED: ExitCode.Failure,
  NO_ACCOUNT_AVAILABLE: ExitCode.Failure,
  ENVELOPE_INVALID: ExitCode.InvalidEnvelope,
  PLUGIN_REJECTED: ExitCode.Integrity,
  OUTPUT_IS_LINK: ExitCode.OutputIsLink,
  SECRET_FIELD: ExitCode.SecretField,
} as const satisfies Record<string, ExitCode>;

export type ErrorCode = keyof typeof EXIT_CODES;

/** An error that a user can act on: `message` says what happened and `hint` what to do. */
export class CodegenieError extends Error {
  override readonly name: string = 'CodegenieError';
  readonly code: ErrorCode;
  readonly hint: string;
  readonly exitCode: ExitCode;

  constructor(code: ErrorCode, message: string, hint: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.hint = hint;
    this.exitCode = EXIT_CODES[code];
  }
}
