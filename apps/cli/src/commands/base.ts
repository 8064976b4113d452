import { type AppContext, type Host, reportCommandError } from '@codegenie/command-line';
import { CodegenieError, messageOf } from '@codegenie/errors';
import type { PlaceOptions } from '@codegenie/gather';
import { newRunId } from '@codegenie/probe-contract';
import { Command, Option } from 'clipanion';
import { openLog, QUIET_LOG, type Log } from '../logging/log';

export interface Invocation {
  readonly host: Host;
  readonly log: Log;
  readonly runId: string;
}

/** An unset shell variable must not come to mean the current folder. */
export function refuseEmptyPaths(...paths: (string | undefined)[]): void {
  if (paths.includes(''))
    throw new CodegenieError(
      'BAD_USAGE',
      'a path is empty',
      'give a folder, or leave the argument out',
    );
}

export function pluginsOption(): string | undefined {
  return Option.String('--plugins', {
    description: '<dir> The plugins folder, in place of ~/.codegenie/plugins',
  });
}

export function advisoriesOption(): string | undefined {
  return Option.String('--advisories', {
    description: '<dir> The store of advisories, in place of ~/.codegenie/advisories',
  });
}

export function noCacheOption(): boolean {
  return Option.Boolean('--no-cache', false, { description: 'Neither read nor write the cache' });
}

/** Gives every command its log, and turns whatever it throws into one line, a hint and an exit code. */
export abstract class LoggedCommand extends Command<AppContext> {
  verbose = Option.Boolean('--verbose', false, {
    description: 'Log every step, and where each setting came from',
  });
  quiet = Option.Boolean('-q,--quiet', false, {
    description: 'Print no log and no progress: only the result, or an error',
  });

  protected abstract run(invocation: Invocation): Promise<number>;

  async execute(): Promise<number> {
    const { host } = this.context;
    if (this.quiet && this.verbose)
      throw new CodegenieError(
        'BAD_USAGE',
        '--quiet and --verbose contradict each other',
        'give only one of them',
      );
    const runId = newRunId();
    const log = this.quiet ? QUIET_LOG : await openLog(host, { runId, verbose: this.verbose });
    try {
      return await this.run({ host, log, runId });
    } catch (error) {
      log.end();
      if (!(error instanceof CodegenieError)) {
        log.error('cli.unhandled', { message: messageOf(error) });
        if (this.verbose && error instanceof Error) host.stderr.write(`${String(error.stack)}\n`);
      }
      return reportCommandError(error, this.context);
    } finally {
      log.end();
    }
  }
}

/** A command that works on one repository and its output. */
export abstract class RepositoryCommand extends LoggedCommand {
  out = Option.String('--out', {
    description:
      '<dir> Keep context/ and cache/ in this folder, and leave the repository untouched',
  });
  cacheDir = Option.String('--cache-dir', { description: '<dir> Keep the cache in this folder' });
  json = Option.Boolean('--json', false, { description: 'Print the result as JSON' });
  // Not called `path`, which clipanion uses itself.
  repository = Option.String({ name: 'path', required: false });

  protected places({ host, log }: Invocation, plugins?: string): PlaceOptions {
    refuseEmptyPaths(this.out, this.cacheDir, this.repository, plugins);
    return { out: this.out, cacheDir: this.cacheDir, plugins, home: host.env.HOME, logger: log };
  }
}
