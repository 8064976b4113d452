import { inert, type Host } from '@codegenie/command-line';
import { recordRun, type Outcome, type Run } from '@codegenie/fleet';
import { userInfo } from 'node:os';
import { build } from '../build';
import type { RunFlags } from '../commands/base';
import { openReporter, type OpenReporter } from '../output/reporter';
import { openFleet } from './open';

const LOCK_SECONDS = { reading: 300, changing: 1800 };

export interface Work {
  /** It may change something outside our own folders, so it waits longer for a lock. */
  readonly isChanging?: boolean;
  /** `text` is printed above the headline. */
  perform(run: Run): Promise<Outcome & { readonly text?: string }>;
}

function actorOn({ env }: Host): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no entry in the password file.
    return env.USER ?? 'unknown';
  }
}

/** Does a command's work as a recorded run, prints how it went, and gives the exit code. */
export async function runRecorded(host: Host, flags: RunFlags, work: Work): Promise<number> {
  const fleet = await openFleet(host, flags);
  const shown: { reporter?: OpenReporter; text?: string } = {};
  const options = {
    ...flags,
    version: build.version,
    actor: actorOn(host),
    lockTimeoutMs:
      1000 * (flags.lockTimeout ?? LOCK_SECONDS[work.isChanging ? 'changing' : 'reading']),
    reporterFor: (folder: Parameters<typeof openReporter>[2]): OpenReporter =>
      (shown.reporter = openReporter(host, fleet.places.state, folder, flags.quiet)),
  };
  const { exitCode, headline, state, id, command } = await recordRun(
    fleet,
    options,
    async (run) => {
      const outcome = await work.perform(run).finally(() => shown.reporter?.clear());
      shown.text = outcome.text;
      return outcome;
    },
  );
  shown.reporter?.log(`${shown.text ?? ''}${inert(headline)}; exit code ${exitCode}`);
  if (flags.json) {
    const result = {
      format_version: 1,
      run_id: id,
      command,
      exit_code: exitCode,
      headline,
      ...state,
    };
    host.stdout.write(`${JSON.stringify(result, null, 2)}\n`);
  } else if (!flags.quiet) host.stdout.write(`${shown.text ?? ''}${inert(headline)}\n`);
  else if (exitCode !== 0)
    host.stdout.write(`${inert(headline)}; see "codegenie-fleet show ${command}"\n`);
  return exitCode;
}
