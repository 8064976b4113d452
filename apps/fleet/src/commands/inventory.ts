import type { Host } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';
import { SelectingCommand, storeOption } from './base';

export class InventoryCommand extends SelectingCommand {
  static override paths = [['inventory']];

  static override usage = Command.Usage({
    description: 'Write one HTML page of what the fleet uses',
    details:
      'Shows languages, runtimes, images, and packages by their spread of versions. Repositories that are missing or failed are named on the page, and make the exit code 3.',
    examples: [['Write the page somewhere else', '$0 inventory -o /tmp/fleet.html']],
  });

  output = Option.String('-o,--output', {
    description: '<file> Where to write, in place of fleet-inventory.html; - is stdout',
  });
  store = storeOption();

  protected async run(host: Host): Promise<number> {
    const { runInventory } = await import('../actions/inventory');
    return runInventory(host, this.flags(), { output: this.output, store: this.store });
  }
}
