import { reportCommandError, type AppContext, type Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { Command, Option } from 'clipanion';

export interface FleetFlags {
  readonly repos?: string;
  readonly config?: string;
  readonly codeRoot?: string;
  readonly repo?: readonly string[];
  readonly author?: readonly string[];
  readonly filter?: string;
}

export interface RunFlags extends FleetFlags {
  readonly command: string;
  readonly args: readonly string[];
  readonly skipChecks: readonly string[];
  readonly lockTimeout?: number;
  readonly quiet: boolean;
  readonly json: boolean;
}

/** Values may be repeated or joined by commas. */
export function listed(values: readonly string[]): string[] {
  return values.flatMap((value) => value.split(',')).map((one) => one.trim());
}

export function wholeNumber(
  flag: string,
  text: string | undefined,
  least: number,
): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d{1,6}$/.test(text) && Number(text) >= least) return Number(text);
  throw new CodegenieError(
    'BAD_USAGE',
    `${flag} is "${text}"`,
    `give a whole number, ${least} or more`,
  );
}

export function storeOption(): string | undefined {
  return Option.String('--store', {
    description: "<dir> The inventory's folder, in place of the one in the cache",
  });
}

export function advisoriesOption(): string | undefined {
  return Option.String('--advisories', {
    description: '<dir> The store of advisories, in place of ~/.codegenie/advisories',
  });
}

/** Whatever goes wrong is exit code 1, as the other codes mean that the command did its work. */
export abstract class FleetCommand extends Command<AppContext> {
  protected abstract run(host: Host): Promise<number>;

  async execute(): Promise<number> {
    const { host, argv } = this.context;
    try {
      // An unset shell variable must not come to mean "here" or "all".
      const empty = argv.findIndex((word) => word === '' || /^--[\w-]+=$/.test(word));
      if (empty >= 0)
        throw new CodegenieError(
          'BAD_USAGE',
          `argument ${empty + 1} is empty`,
          'give it a value, or leave it out',
        );
      return await this.run(host);
    } catch (error) {
      reportCommandError(error, this.context);
      return 1;
    }
  }
}

export abstract class SetupCommand extends FleetCommand {
  repos = Option.String('--repos', {
    description: '<file> The list of repositories, in place of repos.txt; - reads stdin',
  });
  config = Option.String('--config', { description: '<file> The policy, in place of fleet.yaml' });
  codeRoot = Option.String('--code-root', {
    description: '<dir> Where clones are, in place of ~/code',
  });

  protected flags(): FleetFlags {
    return { repos: this.repos, config: this.config, codeRoot: this.codeRoot };
  }
}

/** A command that works on some or all of the listed repositories. */
export abstract class SelectingCommand extends SetupCommand {
  repo = Option.Array('--repo', [], {
    description:
      '<name> Only this repository: name, owner/name or owner/* (repeat it, or use commas)',
  });
  filter = Option.String('--filter', {
    description: '<name> Only what this filter of fleet.yaml selects',
  });

  protected override flags(): FleetFlags {
    return { ...super.flags(), repo: listed(this.repo), filter: this.filter };
  }
}

/** A command whose runs are recorded. */
export abstract class RecordedCommand extends SelectingCommand {
  skipChecks = Option.Array('--skip-check', [], {
    description: '<name> Suppress a check, which makes the exit code 4',
  });
  lockTimeout = Option.String('--lock-timeout', {
    description: '<seconds> How long to wait for another run',
  });
  quiet = Option.Boolean('--quiet', false, {
    description: 'Print one line, and only if the exit code is not 0; for cron',
  });
  json = Option.Boolean('--json', false, { description: "Print the run's state as JSON" });

  protected override flags(): RunFlags {
    return {
      ...super.flags(),
      command: this.path.join('-'),
      args: this.context.argv,
      skipChecks: listed(this.skipChecks),
      lockTimeout: wholeNumber('--lock-timeout', this.lockTimeout, 0),
      quiet: this.quiet,
      json: this.json,
    };
  }
}
