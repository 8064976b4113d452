import type { Output } from './host';
import { inert } from './style';
import { alignColumns } from './table';

/** JSON escapes most control characters, but not all that can steer a terminal. Ours are valid JSON escapes too. */
export function toJson(value: object, indent?: number): string {
  return `${JSON.stringify(value, null, indent).split('\n').map(inert).join('\n')}\n`;
}

export function printJson(stdout: Output, value: object): void {
  stdout.write(toJson(value, 2));
}

/** Undefined for a pipe or a file, where a row has to stay one line. */
export function terminalWidth({ isTTY, columns }: Output): number | undefined {
  return isTTY && columns ? columns : undefined;
}

export function printTable(stdout: Output, rows: readonly (readonly string[])[]): void {
  const lines = alignColumns(
    rows.map((row) => row.map(inert)),
    terminalWidth(stdout),
  );
  stdout.write(lines.map((line) => `${line}\n`).join(''));
}
