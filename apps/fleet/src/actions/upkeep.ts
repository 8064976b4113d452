import { alignColumns, inert, type Host } from '@codegenie/command-line';
import { timed, timedMethods, type Outcome, type Run } from '@codegenie/fleet';
import * as upkeep from '@codegenie/upkeep';
import type { RunFlags } from '../commands/base';
import { githubOf } from './github';
import { gitOf, writableStoreOf } from './open';
import { runRecorded } from './recorded';

export function runUpkeep(
  host: Host,
  flags: RunFlags,
  {
    apply,
    isWorking,
    store,
  }: { readonly apply: boolean; readonly isWorking: boolean; readonly store?: string },
  work: (commands: typeof upkeep, session: upkeep.Session) => Promise<upkeep.Printed>,
): Promise<number> {
  async function perform(run: Run): Promise<Outcome & { text: string }> {
    const github = githubOf(host, run.fleet, (message) => run.reporter.warn(message));
    const means: Parameters<typeof upkeep.openSession>[0] = {
      run,
      github: {
        ...timedMethods(run, 'github_read', github),
        readyToChange: () => timed(run, 'github_change', () => github.readyToChange()),
        change: (change) => timed(run, 'github_change', () => github.change(change)),
      },
      git: timedMethods(run, 'git', gitOf(host)),
      store: writableStoreOf(run.fleet, store),
      apply,
      now: Date.now,
    };
    const session = await timed(run, 'preflight', () => upkeep.openSession(means));
    const { rows, preface = '', ...outcome } = await work(upkeep, session);
    return {
      ...outcome,
      text:
        preface.replace(/[^\n\t]+/g, inert) +
        alignColumns(rows.map((row) => row.map(inert)))
          .map((line) => `${line}\n`)
          .join(''),
    };
  }
  // Two runs of one command could each see that something is due, and both do it.
  return runRecorded(host, flags, {
    isChanging: isWorking,
    perform: (run) => (isWorking ? run.holding(run.command, () => perform(run)) : perform(run)),
  });
}
