import type { Host } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';
import { advisoriesOption, SelectingCommand, storeOption } from './base';

export class InventoryCommand extends SelectingCommand {
  static override paths = [['inventory']];

  static override usage = Command.Usage({
    description: 'Write one HTML page of what the fleet uses',
    details:
      'Shows every package, runtime, image and action with its versions and users, and the vulnerabilities. Repositories that are missing or failed are named on the page, and make the exit code 3.',
    examples: [['Write the page somewhere else', '$0 inventory -o /tmp/fleet.html']],
  });

  output = Option.String('-o,--output', {
    description: '<file> Where to write, in place of fleet-inventory.html; - is stdout',
  });
  store = storeOption();
  advisories = advisoriesOption();

  protected async run(host: Host): Promise<number> {
    const { runInventory } = await import('../actions/inventory');
    const { output, store, advisories } = this;
    return runInventory(host, this.flags(), { output, store, advisories });
  }
}
