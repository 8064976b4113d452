import { Builtins, Cli } from 'clipanion';
import { build } from './build';
import { AuditVerifyCommand } from './commands/audit-verify';
import type { CliContext } from './commands/base';
import { CacheGcCommand } from './commands/cache-gc';
import { GatherCommand } from './commands/gather';
import { HelpCommand } from './commands/help';
import type { Host } from './host';
import { reportError } from './report-error';
import { hasColor } from './terminal/style';
import { usageError } from './usage-error';

const COMMANDS = [
  GatherCommand,
  AuditVerifyCommand,
  CacheGcCommand,
  HelpCommand,
  Builtins.VersionCommand,
];

/** Runs one command line and gives its exit code. It never throws. */
export async function runCli(argv: readonly string[], host: Host): Promise<number> {
  const cli = Cli.from<CliContext>(COMMANDS, {
    binaryName: 'codegenie',
    binaryLabel: 'codegenie',
    binaryVersion: build.version,
    enableColors: hasColor(host, host.stdout),
  });
  const context = { host, stdout: host.stdout, stderr: host.stderr };
  let command;
  try {
    command = cli.process([...argv], context);
  } catch (error) {
    return reportError(usageError(error, argv, cli.definitions()), host.stderr);
  }
  return cli.run(command, context);
}
