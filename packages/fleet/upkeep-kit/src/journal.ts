import { readFile } from '@codegenie/safe-fs';
import { closeSync, fstatSync, fsyncSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { parsedAs } from './stored';

const entry = z.object({
  format_version: z.literal(1),
  time: z.string(),
  run: z.string(),
  /** `intent` is written before the change is sent, and the others after. */
  phase: z.enum(['intent', 'done', 'refused', 'failed']),
  verb: z.string(),
  repository: z.string(),
  target: z.string(),
  commit: z.string(),
  pull_id: z.string().optional(),
  /** A push names the branch and its new head. `commit` is then the head that it replaces, if any. */
  branch: z.string().optional(),
  to: z.string().optional(),
  reason: z.string().optional(),
});

export type JournalEntry = z.infer<typeof entry>;

/** Retention never touches it: it is what `recover-branch` works from. */
const pathIn = (state: string): string => join(state, 'actions.log');

/** It is on the disk when this returns. */
export function appendToJournal(state: string, added: Omit<JournalEntry, 'format_version'>): void {
  const descriptor = openSync(pathIn(state), 'a+', 0o600);
  try {
    const { size } = fstatSync(descriptor);
    const last = Buffer.from('\n');
    if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
    // A line that a crash cut short must not take this one with it.
    writeFileSync(
      descriptor,
      `${String(last) === '\n' ? '' : '\n'}${JSON.stringify({ format_version: 1, ...added })}\n`,
    );
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Oldest first. */
export function readJournal(state: string): JournalEntry[] {
  const read = readFile(pathIn(state), 2 ** 29);
  return (read.ok ? String(read.value) : '')
    .split('\n')
    .flatMap((line) => parsedAs(entry, line) ?? []);
}
