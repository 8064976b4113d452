import { Option } from 'clipanion';
import type { Asking } from '../answering/asking';
import {
  LoggedCommand,
  noCacheOption,
  pluginsOption,
  refuseEmptyPaths,
  type Invocation,
} from './base';

/** A command that answers from the facts of one folder, collecting only those that it needs. */
export abstract class AnswerCommand extends LoggedCommand {
  folder = Option.String('-C', '.', {
    description: '<path> Answer for this folder instead of the current one',
  });
  out = Option.String('--out', {
    description: '<dir> Keep the cache in this folder, and leave the repository untouched',
  });
  cacheDir = Option.String('--cache-dir', { description: '<dir> Keep the cache in this folder' });
  noCache = noCacheOption();
  json = Option.Boolean('--json', false, { description: 'Print the answer as JSON' });
  strict = Option.Boolean('--strict', false, {
    description: 'Exit with 7 if something that bears on the answer is not known',
  });
  plugins = pluginsOption();
  /** Only the commands that read advisories make this an option. */
  advisories?: string;

  protected abstract answer(asking: Asking): Promise<number>;

  protected async run(invocation: Invocation): Promise<number> {
    const { folder, out, cacheDir, plugins, advisories, json, strict } = this;
    refuseEmptyPaths(folder, out, cacheDir, plugins, advisories);
    const { startAsking } = await import('../answering/asking');
    const options = { out, cacheDir, plugins, advisories, cache: !this.noCache };
    return this.answer(startAsking(invocation, { folder, json, strict, options }));
  }
}
