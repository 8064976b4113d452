import { Command, Option } from 'clipanion';
import type { Asking } from '../answering/asking';
import { AnswerCommand } from './answer';

export class ShowCommand extends AnswerCommand {
  static override paths = [['show']];

  static override usage = Command.Usage({
    description: "Show an overview, or one probe's facts as tables",
    examples: [
      ['The whole repository on one screen', '$0 show'],
      ['Every CI job', '$0 show ci'],
    ],
  });

  probe = Option.String({ name: 'probe', required: false });

  protected async answer(asking: Asking): Promise<number> {
    return (await import('../answering/show')).answerShow(asking, this.probe);
  }
}

export class WhyCommand extends AnswerCommand {
  static override paths = [['why']];

  static override usage = Command.Usage({
    description: 'Explain why a package is here, and who imports it',
    examples: [
      ['Every version, with the shortest chains to it', '$0 why lodash'],
      ['Only some versions', "$0 why 'lodash@<4.17.21'"],
    ],
  });

  query = Option.String({ name: 'package[@range]' });

  protected async answer(asking: Asking): Promise<number> {
    return (await import('../answering/lookups')).answerWhy(asking, this.query);
  }
}

export class OwnersCommand extends AnswerCommand {
  static override paths = [['owners']];

  static override usage = Command.Usage({
    description: 'Name the owners of files, and the rule that decided',
    examples: [['Of a file, and of all in a folder', '$0 owners src/cart.ts docs']],
  });

  files = Option.Rest({ name: 'file', required: 1 });

  protected async answer(asking: Asking): Promise<number> {
    return (await import('../answering/lookups')).answerOwners(asking, this.files);
  }
}

export class WhereCommand extends AnswerCommand {
  static override paths = [['where']];

  static override usage = Command.Usage({
    description: 'Find where a name is exported',
    examples: [['Find a function', '$0 where createServer']],
  });

  symbol = Option.String({ name: 'symbol' });

  protected async answer(asking: Asking): Promise<number> {
    return (await import('../answering/lookups')).answerWhere(asking, this.symbol);
  }
}

export class FileCommand extends AnswerCommand {
  static override paths = [['file']];

  static override usage = Command.Usage({
    description: "Show a file's project, owners, imports, importers, tests and commands",
    examples: [['Before editing a file', '$0 file src/cart.ts']],
  });

  file = Option.String({ name: 'path' });

  protected async answer(asking: Asking): Promise<number> {
    return (await import('../answering/lookups')).answerFile(asking, this.file);
  }
}
