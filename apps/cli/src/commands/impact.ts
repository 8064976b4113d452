import { Command, Option } from 'clipanion';
import type { Asking } from '../answering/asking';
import { AnswerCommand, oneOf } from './answer';

export class ImpactCommand extends AnswerCommand {
  static override paths = [['impact']];

  static override usage = Command.Usage({
    description: 'List what a change reaches: files, projects, tests and owners',
    details: 'It errs towards more, and says where it is blind.',
    examples: [['Of one file', '$0 impact src/cart.ts']],
  });

  format = Option.String('--format', 'text', {
    description: '<text|paths> With paths, print only the test files, one to a line',
  });
  files = Option.Rest({ name: 'file' });

  protected async answer(asking: Asking): Promise<number> {
    const format = oneOf('--format', this.format, ['text', 'paths']);
    return (await import('../answering/impact')).answerImpact(asking, {
      paths: this.files,
      format,
    });
  }
}
