import { Cli, type BaseContext, type CommandClass, type Definition } from 'clipanion';
import type { Host } from './host';
import { renderCommandHelp, renderOverview, wordsOf } from './render-help';
import { optionsIn, reportCommandError } from './report-error';
import { usageError } from './usage-error';

export type AppContext = BaseContext & { readonly host: Host; readonly argv: readonly string[] };

export interface App {
  /** The name of its binary. */
  readonly name: string;
  readonly version: string;
  readonly tagline: string;
  readonly commands: readonly CommandClass<AppContext>[];
  readonly examples: readonly (readonly [line: string, purpose: string])[];
  /** What each one means. */
  readonly exitCodes: Readonly<Record<number, string>>;
}

function commandIn(
  argv: readonly string[],
  definitions: readonly Definition[],
): Definition | undefined {
  const isNamed = (definition: Definition): boolean =>
    wordsOf(definition)
      .split(' ')
      .every((word, index) => argv[index] === word);
  // The longest, since `campaign` and `campaign status` may both be commands.
  return definitions.filter(isNamed).sort((a, b) => b.path.length - a.path.length)[0];
}

function asksForHelp(argv: readonly string[]): boolean {
  const options = optionsIn(argv);
  return (
    argv.length === 0 || argv[0] === 'help' || options.includes('--help') || options.includes('-h')
  );
}

/** Each command that clipanion is told of costs start-up time, so it gets only those that are named. */
function cliFor(app: App, argv: readonly string[]): { cli: Cli<AppContext>; isNamed: boolean } {
  const named = app.commands.filter(({ paths = [] }) =>
    paths.some((words) => words.every((word, index) => argv[index] === word)),
  );
  const cli = Cli.from(named, { binaryName: app.name, enableColors: false });
  return { cli, isNamed: named.length > 0 };
}

/** Runs one command line and gives its exit code. It never throws. */
export async function runApp(app: App, argv: readonly string[], host: Host): Promise<number> {
  if (argv[0] === '--version' || argv[0] === '-v') {
    host.stdout.write(`${app.version}\n`);
    return 0;
  }
  const words = argv[0] === 'help' ? argv.slice(1) : argv;
  const { cli, isNamed } = cliFor(app, words);
  const definition = (): Definition | undefined =>
    isNamed ? commandIn(words, cli.definitions()) : undefined;
  if (asksForHelp(argv)) {
    const named = definition();
    host.stdout.write(named ? renderCommandHelp(app, named) : renderOverview(app));
    return 0;
  }
  const context = { host, argv, stdout: host.stdout, stderr: host.stderr };
  let command;
  try {
    command = cli.process([...argv], context);
  } catch (error) {
    return reportCommandError(usageError(error, argv, definition(), app), context);
  }
  // Not `cli.run`, which would print a stack to stdout.
  command.context = { ...Cli.defaultContext, ...context };
  try {
    return await command.validateAndExecute();
  } catch (error) {
    return reportCommandError(error, context);
  }
}
