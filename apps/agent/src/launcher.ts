import { openAccounts, planLaunch, type Tool } from '@codegenie/accounts/launching';
import { openPrograms, type Attached } from '@codegenie/exec-allowlist';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import { ALLOWLIST } from './allowlist';

/** A terminal sends these to the child itself, and a second Ctrl-C means something else to both tools. */
const FROM_KEYBOARD = ['SIGINT', 'SIGQUIT'] as const;
const FROM_OTHERS = ['SIGTERM', 'SIGHUP', 'SIGUSR1', 'SIGUSR2'] as const;

function start(tool: Tool, argv: readonly string[]): Attached {
  const { program, args, env } = planLaunch(
    openAccounts(process.env),
    tool,
    argv,
    '.',
    process.env,
  );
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
    const { exitCode, signal } = await start(tool, argv).ended;
    if (signal !== null) {
      process.removeAllListeners(signal);
      process.kill(process.pid, signal);
    }
    // Node ignores a few signals, such as SIGPIPE. A shell would report those in this way.
    process.exit(signal === null ? exitCode : 128 + constants.signals[signal]);
  } catch (error) {
    process.exitCode = (await import('@codegenie/command-line')).reportError(error, process.stderr);
  }
}
