import { Command, Option } from 'clipanion';
import { ChangingCommand } from './changing';

export class UpgradeCommand extends ChangingCommand {
  static override paths = [['upgrade']];

  static override usage = Command.Usage({
    description: 'Move a package to one version, with the same proof',
    details: 'Every older copy moves, in every lock. A newer one stays.',
    examples: [
      ['See what it takes', '$0 upgrade lodash@4.17.21 --preview'],
      [
        'Cross a major version, if the tests pass',
        "$0 upgrade express@5.1.0 --allow-major --verify 'npm test' --apply",
      ],
    ],
  });

  target = Option.String({ name: 'package@version' });

  async execute(): Promise<number> {
    return (await import('../actions/upgrade')).upgrade(this.target, this, this.context.host);
  }
}
