import { CodegenieError } from '@codegenie/errors';

/** Each allowed program → how it is installed. */
type Allowlist = Readonly<Record<string, string>>;

/** Throws `EXEC_NOT_ALLOWED` for a program that is not listed. */
export function installHintFor(allowlist: Allowlist, program: string): string {
  const hint = Object.hasOwn(allowlist, program) ? allowlist[program] : undefined;
  if (hint !== undefined) return hint;
  throw new CodegenieError(
    'EXEC_NOT_ALLOWED',
    `"${program}" is not on the allowlist`,
    `the allowed programs are ${Object.keys(allowlist).join(', ')}`,
  );
}
