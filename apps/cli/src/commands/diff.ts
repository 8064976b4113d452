import { Command, Option } from 'clipanion';
import type { Asking } from '../answering/asking';
import { AnswerCommand, oneOf } from './answer';

export class DiffCommand extends AnswerCommand {
  static override paths = [['diff']];

  static override usage = Command.Usage({
    description: 'List what changed in the facts: packages, runtimes, images, ports, CI and owners',
    details:
      'It compares one commit with another, or with the work tree. Lines that only moved are not changes.',
    examples: [
      ['What the work tree changes', '$0 diff HEAD'],
      [
        'A comment for a pull request',
        '$0 diff "$(git merge-base origin/main HEAD)" HEAD --format markdown',
      ],
    ],
  });

  format = Option.String('--format', 'text', {
    description: '<text|markdown> Markdown suits a pull-request comment',
  });
  all = Option.Boolean('--all', false, {
    description: 'Include examples, fixtures and vendored code',
  });
  from = Option.String({ name: 'ref' });
  to = Option.String({ name: 'ref', required: false });

  protected async answer(asking: Asking): Promise<number> {
    const format = oneOf('--format', this.format, ['text', 'markdown']);
    return (await import('../answering/diff')).answerDiff(
      asking,
      { from: this.from, to: this.to, all: this.all },
      format,
    );
  }
}
