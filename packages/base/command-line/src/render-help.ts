import type { Definition } from 'clipanion';
import type { App } from './app';

const WIDTH = 96;

type Row = readonly [term: string, meaning: string];

export function wordsOf({ path }: Definition): string {
  return path.slice(path.indexOf(' ') + 1);
}

/** Each command's words and description, read without the cost of asking clipanion. */
export function commandsOf({ commands }: App): Row[] {
  return commands.map(({ paths, usage }) => [
    paths?.[0]?.join(' ') ?? '',
    usage?.description ?? '',
  ]);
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
export function optionRow({ definition, description = '' }: Definition['options'][number]): Row {
  const [, placeholder, meaning = ''] = /^(?:(<[^>]+>) )?(.*)/.exec(description) ?? [];
  return [definition.replace('#0', placeholder ?? '<value>').replace(',--', ', --'), meaning];
}

function exitCodesOf({ exitCodes }: App): string {
  return section(
    'Exit codes',
    Object.entries(exitCodes).map(([code, meaning]) => `${code}  ${meaning}`),
  );
}

export function renderOverview(app: App): string {
  return (
    `${app.name} ${app.version}: ${app.tagline}\n` +
    section('Usage', [`${app.name} <command> [options]`]) +
    section('Commands', table(commandsOf(app))) +
    section('Examples', table(app.examples)) +
    exitCodesOf(app)
  );
}

export function renderCommandHelp(
  app: App,
  { usage, description = '', details, options, examples = [] }: Definition,
): string {
  return (
    `${description.trim()}\n` +
    section('Usage', [`${usage} [options]`]) +
    section('Details', wrapped(details ?? '', WIDTH)) +
    section('Options', table(options.map(optionRow).sort(([a], [b]) => (a < b ? -1 : 1)))) +
    section(
      'Examples',
      examples.flatMap(([purpose, line]) => [`# ${purpose.trim()}`, line]),
    ) +
    exitCodesOf(app)
  );
}
