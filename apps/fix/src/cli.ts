import { runApp, withCompletion, type App, type Host } from '@codegenie/command-line';
import { build } from './build';
import { UpdateAdvisoriesCommand } from './commands/update-advisories';
import { UpgradeCommand } from './commands/upgrade';

const APP: App = {
  name: 'codegenie-fix',
  version: build.version,
  tagline: 'make the smallest change that removes a vulnerability, and prove it',
  commands: [UpgradeCommand, UpdateAdvisoriesCommand],
  examples: [['codegenie-fix upgrade lodash@4.17.21', 'Move a package that has no advisory']],
  exitCodes: {
    0: 'success',
    1: 'an error',
  },
};

export function runCli(argv: readonly string[], host: Host): Promise<number> {
  return runApp(withCompletion(APP), argv, host);
}
