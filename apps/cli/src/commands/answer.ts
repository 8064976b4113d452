import { CodegenieError } from '@codegenie/errors';
import { Option } from 'clipanion';
import type { Asking } from '../answering/asking';
import { LoggedCommand, pluginsOption, refuseEmptyPaths, type Invocation } from './base';

/** A command that answers from the facts of one folder, collecting only those that it needs. */
export abstract class AnswerCommand extends LoggedCommand {
  folder = Option.String('-C', '.', {
    description: '<path> Answer for this folder instead of the current one',
  });
  out = Option.String('--out', {
    description: '<dir> Keep the cache in this folder, and leave the repository untouched',
  });
  json = Option.Boolean('--json', false, { description: 'Print the answer as JSON' });
  plugins = pluginsOption();

  protected abstract answer(asking: Asking): Promise<number>;

  protected async run(invocation: Invocation): Promise<number> {
    refuseEmptyPaths(this.folder, this.out, this.plugins);
    const { startAsking } = await import('../answering/asking');
    return this.answer(
      startAsking(invocation, {
        folder: this.folder,
        out: this.out,
        plugins: this.plugins,
        json: this.json,
      }),
    );
  }
}

export function oneOf<Choice extends string>(
  flag: string,
  typed: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((one) => one === typed);
  if (choice !== undefined) return choice;
  throw new CodegenieError(
    'BAD_USAGE',
    `${flag} cannot be "${typed}"`,
    `use ${choices.join(' or ')}`,
  );
}
