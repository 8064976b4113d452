import type { Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { Command, Option } from 'clipanion';
import { FleetCommand } from './base';

const PARTS = ['state', 'invariants', 'errors', 'manifest', 'path'] as const;

export type Part = (typeof PARTS)[number] | 'summary';

export class ShowCommand extends FleetCommand {
  static override paths = [['show']];

  static override usage = Command.Usage({
    description: "Print the dashboard, or a command's latest run",
    details:
      'Seeing the dashboard, or the summary of the run that raised the alert, clears the alert.',
    examples: [
      ['See how each command last went', '$0 show'],
      ['See why a repository was skipped', '$0 show gather --invariants'],
    ],
  });

  command = Option.String({ name: 'command', required: false });
  state = Option.Boolean('--state', false, { description: 'Print its state.yaml' });
  invariants = Option.Boolean('--invariants', false, {
    description: 'Print each check and its reason',
  });
  errors = Option.Boolean('--errors', false, { description: 'Print its errors' });
  manifest = Option.Boolean('--manifest', false, {
    description: 'Print its arguments, config and timings',
  });
  folder = Option.Boolean('--path', false, { description: 'Print where its files are' });

  protected async run(host: Host): Promise<number> {
    const [part = 'summary', ...more] = PARTS.filter(
      (one) => this[one === 'path' ? 'folder' : one],
    );
    if (more.length > 0 || (part !== 'summary' && this.command === undefined))
      throw new CodegenieError(
        'BAD_USAGE',
        'show prints one part of one run',
        `for example, show gather --${part}`,
      );
    const { showDashboard, showRun } = await import('../actions/show');
    if (this.command === undefined) showDashboard(host);
    else showRun(host, this.command, part);
    return 0;
  }
}

export class AckCommand extends FleetCommand {
  static override paths = [['ack']];

  static override usage = Command.Usage({ description: 'Clear the ATTENTION file' });

  protected async run(host: Host): Promise<number> {
    (await import('../actions/show')).acknowledge(host);
    return 0;
  }
}
