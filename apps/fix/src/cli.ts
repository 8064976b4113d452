import { runApp, withCompletion, type App, type Host } from '@codegenie/command-line';
import { build } from './build';
import { UpdateAdvisoriesCommand } from './commands/update-advisories';

const APP: App = {
  name: 'codegenie-fix',
  version: build.version,
  tagline: 'make the smallest change that removes a vulnerability, and prove it',
  commands: [UpdateAdvisoriesCommand],
  examples: [],
  exitCodes: {
    0: 'success',
    1: 'an error',
  },
};

export function runCli(argv: readonly string[], host: Host): Promise<number> {
  return runApp(withCompletion(APP), argv, host);
}
