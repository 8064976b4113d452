export interface Verdict {
  readonly kind: 'RESOLVED' | 'ESCALATED';
  readonly note: string;
}

/** The last line that gives one. Agents like to put it in backticks. */
export function verdictIn(stdout: string): Verdict | undefined {
  const lines = stdout.split('\n').map((line) => line.replaceAll('`', '').trim());
  const [, kind, note = ''] =
    /^(\w+):\s*(.*)/.exec(lines.findLast((line) => /^(?:RESOLVED|ESCALATED):/.test(line)) ?? '') ??
    [];
  return kind === 'RESOLVED' || kind === 'ESCALATED'
    ? { kind, note: note.slice(0, 300) }
    : undefined;
}
