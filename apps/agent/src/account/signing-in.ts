import {
  nameOf,
  openAccounts,
  parseName,
  signIn,
  type SignInEvent,
  type SignInOptions,
} from '@codegenie/accounts';
import { inert, type Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { isatty } from 'node:tty';
import { withAccess } from './access';

export async function signInTo(
  host: Host,
  written: string,
  choices: Pick<SignInOptions, 'mode' | 'login' | 'alias' | 'share'>,
): Promise<number> {
  const name = parseName(written);
  const say = (line: string): void => void host.stdout.write(`${inert(line)}\n`);
  function onEvent(event: SignInEvent): void {
    if (event.kind === 'prompt') say(`open ${event.url} and enter the code ${event.code}`);
  }
  const outcome = await withAccess(host, (access) =>
    // Opening stdin to ask would change its mode under the child.
    signIn(openAccounts(host.env), name, {
      ...access,
      ...choices,
      onEvent,
      hasTerminal: isatty(0),
    }),
  );
  if (outcome.kind === 'failure')
    throw new CodegenieError(outcome.code, outcome.message, outcome.hint);
  if (outcome.kind === 'collision')
    throw new CodegenieError(
      'SIGN_IN_FAILED',
      `that login is already registered as ${nameOf(outcome.existing)}, so nothing was changed`,
      'sign in to another account; a private browser window will ask which',
    );
  const { email, plan } = outcome.account;
  say(
    choices.login === false
      ? `added ${nameOf(name)}; sign in with "codegenie-agent account repair ${nameOf(name)}"`
      : `${nameOf(name)} is signed in${email ? ` as ${email}` : ''}${plan ? ` (${plan})` : ''}`,
  );
  return 0;
}
