import type { AppContext } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';

abstract class PromptCommand extends Command<AppContext> {
  prompts = Option.String('--prompts', {
    description: '<dir> The prompts, in place of your own and the packaged ones',
  });
  profiles = Option.String('--profiles', { description: '<dir> Look for profiles here first' });
  json = Option.Boolean('--json', false, { description: 'Print JSON' });
}

abstract class NamedPromptCommand extends PromptCommand {
  id = Option.String({ name: 'id' });
  profile = Option.String('--profile', {
    description: "<id> The model profile, in place of the prompt's default",
  });
}

abstract class RequestCommand extends NamedPromptCommand {
  vars = Option.Array('--var', [], { description: '<name=value> A variable' });
  inputs = Option.Array('--input', [], {
    description: '<name=file> An input from a file, or from stdin if the file is -',
  });
  repo = Option.String('--repo', {
    description: '<path> Give this repository\'s brief as the input "repo"',
  });
}

export class PromptListCommand extends PromptCommand {
  static override paths = [['prompt', 'list']];

  static override usage = Command.Usage({
    description: 'List the prompts, and any file that is broken',
  });

  async execute(): Promise<number> {
    return (await import('./reading')).list(this.context.host, this);
  }
}

export class PromptInspectCommand extends NamedPromptCommand {
  static override paths = [['prompt', 'inspect']];

  static override usage = Command.Usage({
    description: "Show a prompt's inputs, variables, output and profile",
  });

  async execute(): Promise<number> {
    return (await import('./reading')).inspect(this.context.host, this);
  }
}

export class PromptRenderCommand extends RequestCommand {
  static override paths = [['prompt', 'render']];

  static override usage = Command.Usage({
    description: 'Print the messages that a run would send',
    details: 'It needs no key and no network.',
  });

  async execute(): Promise<number> {
    return (await import('./running')).render(this.context.host, this);
  }
}

export class PromptRunCommand extends RequestCommand {
  static override paths = [['prompt', 'run']];

  static override usage = Command.Usage({
    description: 'Run a prompt, and print its validated output',
    details: 'Give id@version for other than the highest version.',
    examples: [
      [
        'Review what a branch changes',
        'codegenie diff main | $0 prompt run review-diff --input diff=- --repo . --profile llama-server',
      ],
    ],
  });

  async execute(): Promise<number> {
    return (await import('./running')).run(this.context.host, this);
  }
}
