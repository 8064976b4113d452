import { Command } from 'clipanion';
import type { CliContext } from './base';
import { EXIT_CODE_LINES } from './exit-code-help';

const EXAMPLES = [
  'codegenie gather                    gather the current folder',
  'codegenie gather ../api --json      print the summary of another as JSON',
  'codegenie gather --help             list the options of one command',
];

export class HelpCommand extends Command<CliContext> {
  static override paths = [[], ['-h'], ['--help'], ['help']];

  execute(): Promise<number> {
    const commands = this.cli
      .definitions()
      .map(
        ({ path, description = '' }) =>
          `${path.replace('codegenie ', '').padEnd(16)}${description.trim()}`,
      );
    const section = (title: string, lines: readonly string[]): string =>
      `\n${title}\n${lines.map((line) => `  ${line}\n`).join('')}`;
    this.context.stdout.write(
      `codegenie ${this.cli.binaryVersion}: the facts of a repository, offline and without running its code\n` +
        section('Usage', ['codegenie <command> [options]']) +
        section('Commands', commands) +
        section('Examples', EXAMPLES) +
        section('Exit codes', EXIT_CODE_LINES),
    );
    return Promise.resolve(0);
  }
}
