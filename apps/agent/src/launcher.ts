import type { Launch } from '@codegenie/accounts';
import { openAccounts, planLaunch, type Tool } from '@codegenie/accounts/launching';
import { openPrograms, type Attached } from '@codegenie/exec-allowlist';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import { ALLOWLIST } from './allowlist';
import { watchQuota } from './quota-watch';

/** A terminal sends these to the child itself, and a second Ctrl-C means something else to both tools. */
const FROM_KEYBOARD = ['SIGINT', 'SIGQUIT'] as const;
const FROM_OTHERS = ['SIGTERM', 'SIGHUP', 'SIGUSR1', 'SIGUSR2'] as const;

function start({ program, args, env }: Launch): Attached {
  const hasTerminal = [0, 1, 2].some((descriptor) => isatty(descriptor));
  // Listening first leaves no moment at which a signal would end us and orphan the child.
  for (const signal of FROM_OTHERS) process.on(signal, () => child.signal(signal));
  for (const signal of FROM_KEYBOARD)
    process.on(signal, () => (hasTerminal ? undefined : child.signal(signal)));
  const child = openPrograms(ALLOWLIST, env).attach(program, args);
  return child;
}

/** Runs the tool and ends as it does. It opens none of our streams, which would change their modes under the child. */
export async function launch(tool: Tool, argv: readonly string[]): Promise<void> {
  try {
    const book = openAccounts(process.env);
    const planned = planLaunch(book, tool, argv, '.', process.env);
    const child = start(planned);
    const quota = watchQuota(book, planned.account, process.env);
    const { exitCode, signal } = await child.ended;
    if (signal === null) {
      // With the tool gone, a signal can only mean "stop waiting".
      for (const name of [...FROM_KEYBOARD, ...FROM_OTHERS])
        process.on(name, () => process.exit(exitCode));
      await quota.end(exitCode ?? 1);
    } else {
      process.removeAllListeners(signal);
      process.kill(process.pid, signal);
    }
    // Node ignores a few signals, such as SIGPIPE. A shell would report those in this way.
    process.exit(signal === null ? exitCode : 128 + constants.signals[signal]);
  } catch (error) {
    process.exitCode = (await import('@codegenie/command-line')).reportError(error, process.stderr);
  }
}
