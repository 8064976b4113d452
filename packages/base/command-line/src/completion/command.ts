import { CodegenieError } from '@codegenie/errors';
import { Command, Option } from 'clipanion';
import type { App, AppContext } from '../app';

/** The values to offer for a flag (`--probe`) or for the name of an argument (`probe`). */
export type Choices = Readonly<Record<string, readonly string[]>>;

/** The app with a `completion` command, whose scripts are made from the definitions of its commands. */
export function withCompletion(app: App, loadChoices?: () => Promise<Choices>): App {
  class CompletionCommand extends Command<AppContext> {
    static override paths = [['completion']];

    static override usage = Command.Usage({
      description: 'Print a script that completes commands and options in your shell',
      examples: [
        ['In ~/.bashrc', 'eval "$($0 completion bash)"'],
        ['In ~/.zshrc, after compinit', 'eval "$($0 completion zsh)"'],
        ['In ~/.config/fish/config.fish', '$0 completion fish | source'],
      ],
    });

    shell = Option.String({ name: 'bash|zsh|fish' });

    async execute(): Promise<number> {
      const { scriptFor } = await import('./script');
      const script = scriptFor(this.shell, completed, (await loadChoices?.()) ?? {});
      if (script === undefined)
        throw new CodegenieError(
          'BAD_USAGE',
          `there is no completion for "${this.shell}"`,
          'use bash, zsh or fish',
        );
      this.context.host.stdout.write(script);
      return 0;
    }
  }
  const completed: App = { ...app, commands: [...app.commands, CompletionCommand] };
  return completed;
}
