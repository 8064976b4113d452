import { reportCommandError, type AppContext } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { Command, Option } from 'clipanion';

function millisecondsOf(seconds: string | undefined): number | undefined {
  if (seconds === undefined) return undefined;
  if (/^\d{1,5}(?:\.\d+)?$/.test(seconds) && Number(seconds) > 0) return Number(seconds) * 1000;
  throw new CodegenieError('BAD_USAGE', `--timeout is "${seconds}"`, 'give seconds, above 0');
}

export class UpdateAdvisoriesCommand extends Command<AppContext> {
  static override paths = [['update-advisories']];

  static override usage = Command.Usage({
    description: 'Download the advisories that changed',
    details:
      "Fetches OSV's advisories, CISA's list of known exploited vulnerabilities and EPSS scores, through the proxy in HTTPS_PROXY or HTTP_PROXY unless NO_PROXY says otherwise. If it fails or is interrupted, the store stays as it was.",
    examples: [
      ['Update everything', '$0 update-advisories'],
      ['Update two ecosystems', '$0 update-advisories --ecosystem npm --ecosystem pypi'],
      ['Use your own copy', '$0 update-advisories --mirror https://mirror.example.com/osv'],
    ],
  });

  advisories = Option.String('--advisories', {
    description: "<dir> The store's folder, in place of ~/.codegenie/advisories",
  });
  ecosystems = Option.Array('--ecosystem', [], {
    description: '<name> Only this ecosystem (repeat it, or use commas)',
  });
  mirror = Option.String('--mirror', {
    description: '<url> Fetch everything from here, in place of the publishers',
  });
  timeout = Option.String('--timeout', {
    description: '<seconds> How long a transfer may stall, in place of 60',
  });
  quiet = Option.Boolean('-q,--quiet', false, {
    description: 'Print only warnings and errors; for cron',
  });
  json = Option.Boolean('--json', false, { description: 'Print what was done as JSON' });

  async execute(): Promise<number> {
    try {
      const { runUpdate } = await import('../actions/update-advisories');
      const { advisories, mirror, quiet, json } = this;
      const ecosystems = this.ecosystems.flatMap((some) => some.split(','));
      const timeoutMs = millisecondsOf(this.timeout);
      await runUpdate(this.context.host, {
        advisories,
        ecosystems,
        mirror,
        timeoutMs,
        quiet,
        json,
      });
      return 0;
    } catch (error) {
      return reportCommandError(error, this.context);
    }
  }
}
