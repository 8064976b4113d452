import type { Host } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';
import { SetupCommand } from './base';

export class InitCommand extends SetupCommand {
  static override paths = [['init']];

  static override usage = Command.Usage({
    description: 'Write the list of repositories from the clones in a folder, or from GitHub',
    details:
      'Looks four folders deep, by default in the code root. A list that exists is only added to.',
    examples: [['List your clones', '$0 init ~/code']],
  });

  folder = Option.String({ name: 'folder', required: false });
  org = Option.String('--org', {
    description:
      "<org> List an organisation's or a user's repositories on GitHub, but not archived ones",
  });

  protected async run(host: Host): Promise<number> {
    const { runInit } = await import('../actions/init');
    return runInit(host, this.flags(), { folder: this.folder, org: this.org });
  }
}
