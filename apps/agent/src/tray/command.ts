import type { AppContext } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';

export class TrayCommand extends Command<AppContext> {
  static override paths = [['tray']];

  static override usage = Command.Usage({
    description: 'Show quota in the desktop tray, and switch accounts there (Linux)',
    details: 'It runs until Quit or Ctrl-C. Without a tray, use "account list --watch".',
  });

  wait = Option.Boolean('--wait', false, {
    description: 'Wait for a panel to start, as at login, and do not fail',
  });

  async execute(): Promise<number> {
    return (await import('./tray')).tray(this.context.host, this.wait);
  }
}
