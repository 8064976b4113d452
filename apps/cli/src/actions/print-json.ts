import type { Output } from '../host';

export function printJson(stdout: Output, value: object): void {
  stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}
