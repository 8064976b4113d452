import type { Host } from '@codegenie/command-line';

/** Asks a question whose default answer is no. */
export async function confirm(host: Host, question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline');
  host.stderr.write(`${question} [y/N] `);
  const lines = createInterface({ input: host.openStdin(), terminal: false });
  const answer = await new Promise<string>((resolve) =>
    lines.once('line', resolve).once('close', () => resolve('')),
  );
  lines.close();
  return /^y(es)?$/i.test(answer.trim());
}
