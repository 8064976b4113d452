import { Cli, type Definition } from 'clipanion';
import { build } from './build';
import { AuditVerifyCommand } from './commands/audit-verify';
import type { CliContext } from './commands/base';
import { BriefCommand } from './commands/brief';
import { CacheGcCommand } from './commands/cache-gc';
import { DiffCommand } from './commands/diff';
import { McpCommand } from './commands/mcp';
import { GatherCommand } from './commands/gather';
import { ImpactCommand } from './commands/impact';
import {
  FileCommand,
  OwnersCommand,
  ShowCommand,
  WhereCommand,
  WhyCommand,
} from './commands/lookups';
import {
  PluginsListCommand,
  PluginsLockCommand,
  PluginsNewCommand,
  PluginsVerifyCommand,
} from './commands/plugins';
import { ReportCommand } from './commands/report';
import { SbomCommand } from './commands/sbom';
import { renderCommandHelp, renderOverview, wordsOf } from './help/render-help';
import type { Host } from './host';
import { reportError } from './report-error';
import { usageError } from './usage-error';

const COMMANDS = [
  GatherCommand,
  ShowCommand,
  WhyCommand,
  OwnersCommand,
  WhereCommand,
  FileCommand,
  ImpactCommand,
  DiffCommand,
  BriefCommand,
  SbomCommand,
  ReportCommand,
  McpCommand,
  AuditVerifyCommand,
  CacheGcCommand,
  PluginsNewCommand,
  PluginsLockCommand,
  PluginsVerifyCommand,
  PluginsListCommand,
];

function commandIn(
  argv: readonly string[],
  definitions: readonly Definition[],
): Definition | undefined {
  return definitions.find((definition) =>
    wordsOf(definition)
      .split(' ')
      .every((word, index) => argv[index] === word),
  );
}

function asksForHelp(argv: readonly string[]): boolean {
  const options = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  return (
    argv.length === 0 || argv[0] === 'help' || options.includes('--help') || options.includes('-h')
  );
}

function helpFor(argv: readonly string[], definitions: readonly Definition[]): string {
  const command = commandIn(argv[0] === 'help' ? argv.slice(1) : argv, definitions);
  return command ? renderCommandHelp(command) : renderOverview(build.version, definitions);
}

/** Runs one command line and gives its exit code. It never throws. */
export async function runCli(argv: readonly string[], host: Host): Promise<number> {
  if (argv[0] === '--version' || argv[0] === '-v') {
    host.stdout.write(`${build.version}\n`);
    return 0;
  }
  // Each command that clipanion is told of costs start-up time, so it gets only the one that is named.
  const named = COMMANDS.filter(({ paths }) =>
    paths.some((words) => words.every((word, index) => argv[index] === word)),
  );
  const cli = Cli.from<CliContext>(named.length > 0 ? named : COMMANDS, {
    binaryName: 'codegenie',
    enableColors: false,
  });
  if (asksForHelp(argv)) {
    host.stdout.write(helpFor(argv, cli.definitions()));
    return 0;
  }
  const context = { host, stdout: host.stdout, stderr: host.stderr };
  let command;
  try {
    command = cli.process([...argv], context);
  } catch (error) {
    const definitions = cli.definitions();
    return reportError(
      usageError(error, argv, commandIn(argv, definitions), definitions),
      host.stderr,
    );
  }
  return cli.run(command, context);
}
