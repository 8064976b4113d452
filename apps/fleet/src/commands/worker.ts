import type { Host } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';
import { FleetCommand, storeOption, wholeNumber } from './base';
import { serverFlagsOf, serverOption } from './server';

export class WorkerCommand extends FleetCommand {
  static override paths = [['worker']];

  static override usage = Command.Usage({
    description: 'Scan repositories for "gather --engine temporal"',
    details:
      'Runs until it is stopped. On SIGINT or SIGTERM it finishes the repositories that it holds, and a second signal ends it at once. Its --store must be the same shared folder as that of gather.',
    examples: [['Work for a server on this machine', '$0 worker --store /mnt/fleet']],
  });

  store = storeOption();
  concurrency = Option.String('--concurrency', {
    description: '<n> How many scans run at once; by default one for each core, up to 8',
  });
  address = serverOption.address();
  namespace = serverOption.namespace();
  taskQueue = serverOption.taskQueue();
  tls = serverOption.tls();
  apiKeyEnv = serverOption.apiKeyEnv();

  protected async run(host: Host): Promise<number> {
    const concurrency = wholeNumber('--concurrency', this.concurrency, 1);
    const { work } = await import('../actions/worker');
    await work(host, { ...serverFlagsOf(this), store: this.store, concurrency });
    return 0;
  }
}
