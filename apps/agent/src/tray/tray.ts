import { openAccounts, refreshAccount, signIn } from '@codegenie/accounts';
import { catchingSignal, inert, type Host } from '@codegenie/command-line';
import { openPrograms } from '@codegenie/exec-allowlist';
import { runTray } from '@codegenie/tray';
import { ALLOWLIST } from '../allowlist';

export async function tray({ env, stderr }: Host, wait: boolean): Promise<number> {
  const book = openAccounts(env);
  const access = { programs: openPrograms(ALLOWLIST, env), env };
  await catchingSignal((stop) =>
    runTray({
      book,
      env,
      wait,
      signal: stop,
      refresh: (account, signal) => refreshAccount(book, account, { ...access, signal }),
      signIn: (name, options) => signIn(book, name, { ...access, ...options }),
      warn: (text) => stderr.write(`${inert(text)}\n`),
    }),
  );
  return 0;
}
