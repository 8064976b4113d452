import { Command, Option } from 'clipanion';
import type { PluginsRequest } from '../actions/plugins';
import { LoggedCommand, pluginsOption, refuseEmptyPaths, type Invocation } from './base';

abstract class PluginsCommand extends LoggedCommand {
  plugins = pluginsOption();

  protected abstract request(): PluginsRequest;

  protected async run(invocation: Invocation): Promise<number> {
    refuseEmptyPaths(this.plugins);
    const { runPlugins } = await import('../actions/plugins');
    return runPlugins(invocation, this.plugins, this.request());
  }
}

export class PluginsNewCommand extends PluginsCommand {
  static override paths = [['plugins', 'new']];

  static override usage = Command.Usage({
    description: 'Write a small working plugin, to edit into your own',
    examples: [['Add a probe to every gather', '$0 plugins new todos && $0 plugins lock']],
  });

  name = Option.String({ name: 'name' });

  protected request(): PluginsRequest {
    return { action: 'new', name: this.name };
  }
}

export class PluginsLockCommand extends PluginsCommand {
  static override paths = [['plugins', 'lock']];

  static override usage = Command.Usage({
    description: 'Show which plugins changed, and lock them as they are now',
    details: 'It runs no plugin code. A locked plugin runs with your rights, so read it first.',
    examples: [["Lock a team's shared folder", '$0 plugins lock --plugins tools/codegenie']],
  });

  protected request(): PluginsRequest {
    return { action: 'lock' };
  }
}

export class PluginsVerifyCommand extends PluginsCommand {
  static override paths = [['plugins', 'verify']];

  static override usage = Command.Usage({
    description: 'Check the integrity of every plugin against the lock',
    details: 'It runs no plugin code, and exits 4 at the first rejection.',
    examples: [['Check in CI', '$0 plugins verify --plugins tools/codegenie']],
  });

  protected request(): PluginsRequest {
    return { action: 'verify' };
  }
}

export class PluginsListCommand extends PluginsCommand {
  static override paths = [['plugins', 'list']];

  static override usage = Command.Usage({
    description: 'List the plugins, their scope and whether they match the lock',
    examples: [['List your own', '$0 plugins list']],
  });

  json = Option.Boolean('--json', false, { description: 'Print the result as JSON' });

  protected request(): PluginsRequest {
    return { action: 'list', json: this.json };
  }
}
