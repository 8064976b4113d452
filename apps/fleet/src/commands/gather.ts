import type { Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { Command, Option } from 'clipanion';
import type { TemporalRequest } from '../actions/temporal';
import { RecordedCommand, storeOption, wholeNumber } from './base';
import { serverFlagsOf, serverOption } from './server';

export class GatherCommand extends RecordedCommand {
  static override paths = [['gather']];

  static override usage = Command.Usage({
    description: "Scan every repository's default branch into the inventory",
    details:
      'Fetches into mirrors of its own, so a stale clone or a feature branch never answers for a repository. A clone with no remote is read from disk. An interrupted run goes on where it stopped.',
    examples: [
      ['Gather the whole fleet', '$0 gather'],
      ['Look at what is on disk, with no network', '$0 gather --worktree'],
      ['Have workers do it', '$0 gather --engine temporal --store /mnt/fleet'],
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
    description:
      '<n> How many scans run at once; by default one for each core, up to 8, or 64 among all workers',
  });
  restart = Option.Boolean('--restart', false, {
    description: 'Do not go on from an interrupted run',
  });
  engine = Option.String('--engine', 'local', {
    description: '<name> local, or temporal to have workers on other machines scan',
  });
  address = serverOption.address();
  namespace = serverOption.namespace();
  taskQueue = serverOption.taskQueue();
  tls = serverOption.tls();
  apiKeyEnv = serverOption.apiKeyEnv();
  workerTimeout = Option.String('--worker-timeout', {
    description: '<seconds> How long to wait while no worker answers; by default 60',
  });
  pageSize = Option.String('--page-size', {
    description: "<n> Repositories in each of Temporal's histories; by default 500, at most 1000",
  });

  private temporal(): TemporalRequest | undefined {
    const request = {
      ...serverFlagsOf(this),
      workerTimeout: wholeNumber('--worker-timeout', this.workerTimeout, 1),
      pageSize: wholeNumber('--page-size', this.pageSize, 1),
    };
    if (this.engine === 'temporal') return request;
    if (this.engine !== 'local')
      throw new CodegenieError(
        'BAD_USAGE',
        `there is no engine "${this.engine}"`,
        'give local or temporal',
      );
    const [given] = Object.entries<unknown>(request).find(([, value]) => value !== undefined) ?? [];
    if (given === undefined) return undefined;
    const flag = given.replace(/[A-Z]/g, '-$&').toLowerCase();
    throw new CodegenieError(
      'BAD_USAGE',
      `--${flag} means nothing to the local engine`,
      'add --engine temporal',
    );
  }

  protected async run(host: Host): Promise<number> {
    const { store, worktree, plugins, restart } = this;
    const concurrency = wholeNumber('--concurrency', this.concurrency, 1);
    const { runGather } = await import('../actions/gather');
    return runGather(host, this.flags(), {
      store,
      worktree,
      plugins,
      restart,
      concurrency,
      temporal: this.temporal(),
    });
  }
}
