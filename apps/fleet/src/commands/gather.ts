import type { Host } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';
import { RecordedCommand, storeOption, wholeNumber } from './base';

export class GatherCommand extends RecordedCommand {
  static override paths = [['gather']];

  static override usage = Command.Usage({
    description: "Scan every repository's default branch into the inventory",
    details:
      'Fetches into mirrors of its own, so a stale clone or a feature branch never answers for a repository. A clone with no remote is read from disk. An interrupted run goes on where it stopped.',
    examples: [
      ['Gather the whole fleet', '$0 gather'],
      ['Look at what is on disk, with no network', '$0 gather --worktree'],
    ],
  });

  store = storeOption();
  worktree = Option.Boolean('--worktree', false, {
    description: 'Read the files in each clone instead of fetching',
  });
  plugins = Option.String('--plugins', {
    description: '<dir> The plugins folder, in place of ~/.codegenie/plugins',
  });
  concurrency = Option.String('--concurrency', {
    description: '<n> How many scans run at once; by default one for each core, up to 8',
  });
  restart = Option.Boolean('--restart', false, {
    description: 'Do not go on from an interrupted run',
  });

  protected async run(host: Host): Promise<number> {
    const { store, worktree, plugins, restart } = this;
    const concurrency = wholeNumber('--concurrency', this.concurrency, 1);
    const { runGather } = await import('../actions/gather');
    return runGather(host, this.flags(), { store, worktree, plugins, restart, concurrency });
  }
}
