import { Command, Option } from 'clipanion';
import { ChangingCommand } from './changing';

export class FixCommand extends ChangingCommand {
  static override paths = [['fix']];

  static override usage = Command.Usage({
    description: 'Remove known vulnerabilities; this is the default command',
    details:
      'It takes the findings of "codegenie vulns". Each fix is made in a scratch copy and proved before it is shown, and only --apply changes a file.',
    examples: [
      ['See what can be fixed, and what blocks the rest', '$0'],
      ['See the diff for one advisory', '$0 CVE-2021-23337 --preview'],
      [
        'Fix the serious ones, if the tests still pass',
        "$0 --min-severity high --verify 'npm test' --apply",
      ],
    ],
  });

  packages = Option.Array('--package', [], {
    description: '<name> Only this package (repeat it for more)',
  });
  minSeverity = Option.String('--min-severity', {
    description:
      '<low|medium|high|critical> Only findings this severe, and those that nobody has rated',
  });
  ids = Option.Rest({ name: 'advisory' });

  async execute(): Promise<number> {
    return (await import('../actions/fix')).fix(this, this.context.host);
  }
}
