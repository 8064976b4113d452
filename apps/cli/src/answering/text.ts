// An answer's tables, as text for stdout.
import type { Section } from '@codegenie/answer-kit';
import type { Description } from '@codegenie/answers/catalog';
import { alignColumns, inert, styleFor, terminalWidth, type Host } from '@codegenie/command-line';

const INDENT = '  ';

function linesOf({ title, rows, limit = Infinity }: Section, host: Host): string[] {
  const rest = rows.length > limit ? [[`… and ${rows.length - limit} more (--json has all)`]] : [];
  const cells = [...rows.slice(0, limit), ...rest].map((row) => row.map(inert));
  const width = terminalWidth(host.stdout);
  if (title === '') return alignColumns(cells, width);
  return [
    styleFor(host, host.stdout).bold(inert(title)),
    ...alignColumns(cells, width && width - INDENT.length).map((line) => line && INDENT + line),
  ];
}

export function textOf(described: Description, host: Host): string {
  if (typeof described === 'string') return described;
  return described.map((section) => `${linesOf(section, host).join('\n')}\n`).join('\n');
}
