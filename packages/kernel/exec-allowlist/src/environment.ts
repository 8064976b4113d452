import { CodegenieError } from '@codegenie/errors';

const INHERITED = ['PATH', 'HOME', 'LANG', 'LC_ALL'];
const CREDENTIAL_NAME =
  /SSH|ASKPASS|TOKEN|SECRET|PASSW|CREDENTIAL|KEY|^(AWS|AZURE|ARM|GOOGLE|CLOUDSDK)_/i;

/** All that a child process learns of our environment. */
export function environmentFor(
  program: string,
  extras: Readonly<Record<string, string>> = {},
): Record<string, string> {
  const credential = Object.keys(extras).find((name) => CREDENTIAL_NAME.test(name));
  if (program === 'git' && credential !== undefined) {
    throw new CodegenieError(
      'EXEC_NOT_ALLOWED',
      `git may not be given ${credential}`,
      'reading a repository needs no credentials',
    );
  }
  const inherited = INHERITED.flatMap((name): [string, string][] => {
    const value = process.env[name];
    return value === undefined ? [] : [[name, value]];
  });
  return { ...Object.fromEntries(inherited), ...extras };
}
