import { CodegenieError } from '@codegenie/errors';
import { Command, Option } from 'clipanion';
import type { Asking } from '../answering/asking';
import { AnswerCommand, oneOf } from './answer';

export class ImpactCommand extends AnswerCommand {
  static override paths = [['impact']];

  static override usage = Command.Usage({
    description: 'List what a change reaches: files, projects, tests and owners',
    details: 'It errs towards more, and says where it is blind.',
    examples: [
      ['Of one file', '$0 impact src/cart.ts'],
      [
        'Run only the tests that a branch needs',
        '$0 impact --since main --format paths | xargs -r npx vitest run',
      ],
    ],
  });

  format = Option.String('--format', 'text', {
    description: '<text|paths> With paths, print only the test files, one to a line',
  });
  since = Option.String('--since', {
    description: '<ref> Take all that differs from the merge base with this ref',
  });
  files = Option.Rest({ name: 'file' });

  protected async answer(asking: Asking): Promise<number> {
    if (this.files.length === 0 && this.since === undefined)
      throw new CodegenieError(
        'BAD_USAGE',
        'impact needs to know what changed',
        'name files, or give --since <ref>',
      );
    const format = oneOf('--format', this.format, ['text', 'paths']);
    return (await import('../answering/impact')).answerImpact(asking, {
      paths: this.files,
      since: this.since,
      format,
    });
  }
}
