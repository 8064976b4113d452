import type { Host } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';
import { SetupCommand } from './base';

export class InitCommand extends SetupCommand {
  static override paths = [['init']];

  static override usage = Command.Usage({
    description: 'Write the list of repositories from the clones in a folder',
    details:
      'Looks four folders deep, by default in the code root. A list that exists is only added to.',
    examples: [['List your clones', '$0 init ~/code']],
  });

  folder = Option.String({ name: 'folder', required: false });

  protected async run(host: Host): Promise<number> {
    const { runInit } = await import('../actions/init');
    return runInit(host, this.flags(), this.folder);
  }
}
