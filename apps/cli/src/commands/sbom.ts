import { Command, Option } from 'clipanion';
import type { Asking } from '../answering/asking';
import { AnswerCommand, oneOf } from './answer';
import type { Invocation } from './base';

export class SbomCommand extends AnswerCommand {
  static override paths = [['sbom']];

  static override usage = Command.Usage({
    description: 'Print a software bill of materials, as CycloneDX 1.6 or SPDX 2.3 JSON',
    details: 'The same facts give the same bytes. SOURCE_DATE_EPOCH sets the time in it.',
    examples: [
      ['CycloneDX', '$0 sbom > bom.cdx.json'],
      ['SPDX, with examples and fixtures', '$0 sbom --format spdx --all > bom.spdx.json'],
    ],
  });

  format = Option.String('--format', 'cyclonedx', {
    description: '<cyclonedx|spdx> The standard to follow; cyclonedx by default',
  });
  all = Option.Boolean('--all', false, {
    description: 'Take in examples, fixtures and vendored code',
  });

  /** It is JSON either way, and neither schema has room for our `format_version`. */
  protected override run(invocation: Invocation): Promise<number> {
    this.json = false;
    return super.run(invocation);
  }

  protected async answer(asking: Asking): Promise<number> {
    const format = oneOf('--format', this.format, ['cyclonedx', 'spdx']);
    return (await import('../answering/sbom')).answerSbom(asking, { format, all: this.all });
  }
}
