import { Command, Option } from 'clipanion';
import type { Asking } from '../answering/asking';
import { AnswerCommand } from './answer';
import { refuseEmptyPaths } from './base';

export class ReportCommand extends AnswerCommand {
  static override paths = [['report']];

  static override usage = Command.Usage({
    description: 'Write one self-contained HTML page about the repository',
    details: 'The page loads nothing from the network, so it can be mailed or kept by a CI job.',
    examples: [['Of another folder', '$0 report -C ../shop -o shop.html']],
  });

  output = Option.String('-o,--output', 'codegenie-report.html', {
    description: '<file> Where to write it; codegenie-report.html in the current folder by default',
  });
  title = Option.String('--title', {
    description: "<text> Its heading, in place of the root project's name",
  });

  protected async answer(asking: Asking): Promise<number> {
    refuseEmptyPaths(this.output);
    return (await import('../answering/report')).answerReport(asking, this.output, this.title);
  }
}
