import { CodegenieError } from '@codegenie/errors';
import { Command, Option } from 'clipanion';
import type { Asking } from '../answering/asking';
import { AnswerCommand } from './answer';
import { refuseEmptyPaths } from './base';

export class BriefCommand extends AnswerCommand {
  static override paths = [['brief']];

  static override usage = Command.Usage({
    description: 'Brief a coding agent in Markdown, within a budget of tokens',
    details:
      'A token is estimated at 3 bytes. A written block leaves out ranks, exports and counts, so that ordinary edits do not change it.',
    examples: [
      ['One project, briefly', '$0 brief --for packages/api --tokens 500'],
      ['Keep a block in AGENTS.md', '$0 brief --write AGENTS.md'],
      ['Fail CI if that block is out of date', '$0 brief --write AGENTS.md --check'],
    ],
  });

  tokens = Option.String('--tokens', { description: '<n> The budget; 2000 by default' });
  project = Option.String('--for', {
    description: '<path> Narrow it to the project that holds this path',
  });
  document = Option.String('--write', {
    description: '<file> Maintain one marked block in this file, and leave the rest alone',
  });
  check = Option.Boolean('--check', false, {
    description: 'Write nothing, and exit 7 if the block (by default in AGENTS.md) is out of date',
  });

  protected async answer(asking: Asking): Promise<number> {
    refuseEmptyPaths(this.project, this.document);
    if (this.tokens !== undefined && !/^[1-9]\d{0,8}$/.test(this.tokens)) {
      throw new CodegenieError(
        'BAD_USAGE',
        `--tokens cannot be "${this.tokens}"`,
        'give a whole number, such as 2000',
      );
    }
    const { answerBrief } = await import('../answering/brief');
    const tokens = this.tokens === undefined ? undefined : Number(this.tokens);
    return answerBrief(asking, {
      tokens,
      path: this.project,
      document: this.document ?? (this.check ? 'AGENTS.md' : undefined),
      check: this.check,
    });
  }
}
