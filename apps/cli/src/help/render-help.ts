import type { Definition } from 'clipanion';
import { EXIT_CODE_LINES } from './exit-codes';

const WIDTH = 96;

const EXAMPLES: readonly Row[] = [
  ['codegenie gather', 'Gather the current folder'],
  ['codegenie gather ../api --json', 'Print the summary of another as JSON'],
  ['codegenie gather --help', 'List the options of one command'],
];

type Row = readonly [term: string, meaning: string];

export function wordsOf({ path }: Definition): string {
  return path.replace(/^codegenie /, '');
}

function wrapped(text: string, width: number): string[] {
  return (
    text
      .replace(/\s+/g, ' ')
      .trim()
      .match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) ?? []
  );
}

function table(rows: readonly Row[]): string[] {
  const indent = Math.max(...rows.map(([term]) => term.length)) + 3;
  return rows.flatMap(([term, meaning]) =>
    wrapped(meaning, WIDTH - indent).map(
      (line, index) => (index === 0 ? term : '').padEnd(indent) + line,
    ),
  );
}

function section(title: string, lines: readonly string[]): string {
  return lines.length === 0 ? '' : `\n${title}\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

/** clipanion calls every option's value `#0`, so a description may open with a better name: `<dir> …`. */
function optionRow({ definition, description = '' }: Definition['options'][number]): Row {
  const [, placeholder, meaning = ''] = /^(?:(<[^>]+>) )?(.*)/.exec(description) ?? [];
  return [definition.replace('#0', placeholder ?? '<value>').replace(',--', ', --'), meaning];
}

export function renderOverview(version: string, commands: readonly Definition[]): string {
  return (
    `codegenie ${version}: the facts of a repository, offline and without running its code\n` +
    section('Usage', ['codegenie <command> [options]']) +
    section(
      'Commands',
      table(commands.map((command) => [wordsOf(command), command.description ?? ''])),
    ) +
    section('Examples', table(EXAMPLES)) +
    section('Exit codes', EXIT_CODE_LINES)
  );
}

export function renderCommandHelp({
  usage,
  description = '',
  details,
  options,
  examples = [],
}: Definition): string {
  return (
    `${description.trim()}\n` +
    section('Usage', [`${usage} [options]`]) +
    section('Details', wrapped(details ?? '', WIDTH)) +
    section('Options', table(options.map(optionRow).sort(([a], [b]) => (a < b ? -1 : 1)))) +
    section(
      'Examples',
      examples.flatMap(([purpose, line]) => [`# ${purpose.trim()}`, line]),
    ) +
    section('Exit codes', EXIT_CODE_LINES)
  );
}
