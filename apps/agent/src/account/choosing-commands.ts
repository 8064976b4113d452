import type { AppContext } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';

export class AccountListCommand extends Command<AppContext> {
  static override paths = [['account', 'list']];

  static override usage = Command.Usage({
    description: 'Show each account, its quota and when that resets',
  });

  json = Option.Boolean('--json', false, { description: 'Print JSON' });
  watch = Option.Boolean('--watch', false, { description: 'Keep refreshing it, until Ctrl-C' });

  async execute(): Promise<number> {
    if (this.watch) return (await import('./refreshing')).watch(this.context.host, this.json);
    return (await import('./list')).list(this.context.host, this.json);
  }
}

export class AccountUseCommand extends Command<AppContext> {
  static override paths = [['account', 'use']];

  static override usage = Command.Usage({ description: "Make an account its tool's default" });

  account = Option.String({ name: 'tool/slug' });

  async execute(): Promise<number> {
    return (await import('./choosing')).use(this.context.host, this.account);
  }
}

export class AccountWhichCommand extends Command<AppContext> {
  static override paths = [['account', 'which']];

  static override usage = Command.Usage({
    description: 'Explain which account this folder gets',
    details: 'Give codex or claude for one tool. It exits 1 if a launch would be refused.',
  });

  tool = Option.String({ name: 'tool', required: false });
  folder = Option.String('-C', '.', { description: '<dir> Ask about this folder' });
  json = Option.Boolean('--json', false, { description: 'Print JSON' });

  async execute(): Promise<number> {
    return (await import('./choosing')).which(this.context.host, this);
  }
}

abstract class RuleCommand extends Command<AppContext> {
  folder = Option.String('--folder', {
    description: '<dir> For this folder and all below it; by default, the current one',
  });
  remote = Option.String('--remote', {
    description: '<host/owner/name> For clones of this, or of all under host/owner or host',
  });
}

export class RuleAddCommand extends RuleCommand {
  static override paths = [['account', 'rule', 'add']];

  static override usage = Command.Usage({
    description: 'Allow only these accounts, in this order, for a folder or a git remote',
    examples: [
      ['By folder', '$0 account rule add --folder ~/work codex/work claude/work'],
      [
        'By remote, with a spare',
        '$0 account rule add --remote github.com/acme codex/work codex/spare',
      ],
    ],
  });

  accounts = Option.Rest({ name: 'tool/slug', required: 1 });

  async execute(): Promise<number> {
    return (await import('./rules')).addRule(this.context.host, this, this.accounts);
  }
}

export class RuleListCommand extends Command<AppContext> {
  static override paths = [['account', 'rule', 'list']];

  static override usage = Command.Usage({ description: 'List the rules' });

  json = Option.Boolean('--json', false, { description: 'Print JSON' });

  async execute(): Promise<number> {
    return (await import('./rules')).listRules(this.context.host, this.json);
  }
}

export class RuleRemoveCommand extends RuleCommand {
  static override paths = [['account', 'rule', 'remove']];

  static override usage = Command.Usage({
    description: 'Remove the rule for a folder or a remote',
  });

  async execute(): Promise<number> {
    return (await import('./rules')).removeRule(this.context.host, this);
  }
}
