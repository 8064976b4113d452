import type { AppContext } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';

export class AccountAddCommand extends Command<AppContext> {
  static override paths = [['account', 'add']];

  static override usage = Command.Usage({
    description: "Make a home for an account, and sign in to it with the vendor's CLI",
    examples: [['With a name to show', '$0 account add codex/work --alias "Acme Corp"']],
  });

  account = Option.String({ name: 'tool/slug' });
  login = Option.Boolean('--login', true, {
    description: 'With --no-login, sign in later with "repair"',
  });
  alias = Option.String('--alias', { description: '<name> Show this beside the slug' });
  share = Option.Boolean('--share', false, {
    description: 'Share history, config and skills with other Codex accounts',
  });

  async execute(): Promise<number> {
    const { account, login, alias, share } = this;
    return (await import('./signing-in')).signInTo(this.context.host, account, {
      mode: 'add',
      login,
      alias,
      share,
    });
  }
}

export class AccountRepairCommand extends Command<AppContext> {
  static override paths = [['account', 'repair']];

  static override usage = Command.Usage({
    description: 'Sign in to an account again',
    details: 'If it fails or is cancelled, the old login stays as it was.',
  });

  account = Option.String({ name: 'tool/slug' });

  async execute(): Promise<number> {
    return (await import('./signing-in')).signInTo(this.context.host, this.account, {
      mode: 'repair',
    });
  }
}

export class AccountRemoveCommand extends Command<AppContext> {
  static override paths = [['account', 'remove']];

  static override usage = Command.Usage({ description: 'Forget an account, and keep its home' });

  account = Option.String({ name: 'tool/slug' });
  deleteHome = Option.Boolean('--delete-home', false, {
    description: 'Delete its home too. Shared history stays',
  });

  async execute(): Promise<number> {
    return (await import('./managing')).remove(this.context.host, this.account, this.deleteHome);
  }
}

export class AccountShareCommand extends Command<AppContext> {
  static override paths = [['account', 'share']];

  static override usage = Command.Usage({
    description: "Link a Codex account's history, config and skills with the others that share",
  });

  account = Option.String({ name: 'codex/slug' });
  off = Option.Boolean('--off', false, { description: 'Stop sharing, and keep a copy' });

  async execute(): Promise<number> {
    return (await import('./managing')).share(this.context.host, this.account, !this.off);
  }
}

export class AccountRefreshCommand extends Command<AppContext> {
  static override paths = [['account', 'refresh']];

  static override usage = Command.Usage({
    description: "Ask the vendors' CLIs about every account, or those named",
    details: 'It exits 1 if one of them could not be asked.',
  });

  accounts = Option.Rest({ name: 'tool/slug' });
  json = Option.Boolean('--json', false, { description: 'Print JSON' });

  async execute(): Promise<number> {
    return (await import('./refreshing')).refresh(this.context.host, this.accounts, this.json);
  }
}

/** Claude Code runs this. With no `usage`, it stays out of the help. */
export class StatusLineCommand extends Command<AppContext> {
  static override paths = [['account', 'status-line']];

  async execute(): Promise<number> {
    return (await import('./status-line')).statusLine(this.context.host);
  }
}
