import { runApp, withCompletion, type App, type Host } from '@codegenie/command-line';
import { build } from './build';
import { AdvisoriesImportCommand, AdvisoriesStatusCommand } from './commands/advisories';
import { ANSWER_COMMANDS } from './commands/answers';
import { AuditVerifyCommand } from './commands/audit-verify';
import { CacheGcCommand } from './commands/cache-gc';
import { McpCommand } from './commands/mcp';
import { GatherCommand } from './commands/gather';
import {
  PluginsListCommand,
  PluginsLockCommand,
  PluginsNewCommand,
  PluginsVerifyCommand,
} from './commands/plugins';
import { EXIT_CODES } from './exit-codes';

const COMMANDS = [
  GatherCommand,
  ...ANSWER_COMMANDS,
  McpCommand,
  AdvisoriesImportCommand,
  AdvisoriesStatusCommand,
  AuditVerifyCommand,
  CacheGcCommand,
  PluginsNewCommand,
  PluginsLockCommand,
  PluginsVerifyCommand,
  PluginsListCommand,
];

const APP: App = {
  name: 'codegenie',
  version: build.version,
  tagline: 'the facts of a repository, offline and without running its code',
  commands: COMMANDS,
  examples: [
    ['codegenie gather', 'Gather the current folder'],
    ['codegenie gather ../api --json', 'Print the summary of another as JSON'],
    ['codegenie gather --help', 'List the options of one command'],
  ],
  exitCodes: EXIT_CODES,
};

export function runCli(argv: readonly string[], host: Host): Promise<number> {
  const app = withCompletion(APP, async () => (await import('./completion-choices')).CHOICES);
  return runApp(app, argv, host);
}
