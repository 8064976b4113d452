import { inert, type Host } from '@codegenie/command-line';
import type { Problem } from '@codegenie/inventory';

export function warnOf({ stderr }: Host, problems: readonly Problem[]): void {
  if (problems.length === 0) return;
  const lines = problems.map(({ target, reason }) => `warning: ${inert(`${target}: ${reason}`)}\n`);
  stderr.write(
    `${lines.join('')}hint: the answer may be incomplete; mend these, and run "codegenie-fleet gather"\n`,
  );
}
