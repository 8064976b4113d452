import { readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';

const alert = z.object({
  v: z.literal(1),
  exit_code: z.number(),
  subcommand: z.string(),
  runid: z.string(),
  summary: z.string(),
});

export type Alert = z.infer<typeof alert>;

const pathIn = (state: string): string => join(state, 'ATTENTION');

export function readAlert(state: string): Alert | undefined {
  const read = readFile(pathIn(state), 2 ** 20);
  try {
    return read.ok ? alert.parse(JSON.parse(String(read.value))) : undefined;
  } catch {
    return undefined;
  }
}

export function raiseAlert(state: string, raised: Omit<Alert, 'v'>): void {
  writeFileAtomically(pathIn(state), `${JSON.stringify({ v: 1, ...raised })}\n`);
}

/** With `command`, only that command's alert goes. Gives what was cleared. */
export function clearAlert(state: string, command?: string): Alert | undefined {
  const current = readAlert(state);
  if (command !== undefined && current?.subcommand !== command) return undefined;
  rmSync(pathIn(state), { force: true });
  return current;
}
