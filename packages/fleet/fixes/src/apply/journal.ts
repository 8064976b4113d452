// Several files cannot be renamed in one step. So each is first written beside its place, under a
// journal, and whoever comes next finishes or clears away what a killed run left.
// The journal is in the user's own folder, where no repository can plant one.
import { CodegenieError, messageOf } from '@codegenie/errors';
import { bareHex, identityDigest } from '@codegenie/hashing';
import { kindOf, modeOf, readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { chmodSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { LARGEST_FILE, type FileChange } from '../files';

const journalSchema = z.object({
  format_version: z.literal(1),
  files: z.array(z.object({ file: z.string(), before: z.string().nullable(), after: z.string() })),
});

type Entry = z.infer<typeof journalSchema>['files'][number];

export function journalFor(root: string, home: string): string {
  return join(home, '.codegenie', 'fix', `${bareHex(identityDigest(root)).slice(0, 32)}.json`);
}

function stagedFor(path: string): string {
  return join(dirname(path), `.${basename(path)}.codegenie-fix`);
}

/** Null for a file that is not there. */
export function digestAt(path: string): string | null {
  const found = readFile(path, LARGEST_FILE);
  if (found.ok) return identityDigest(found.value);
  return found.problem === 'missing' ? null : found.problem;
}

function entriesIn(journal: string): Entry[] {
  const found = readFile(journal, LARGEST_FILE);
  try {
    return journalSchema.parse(JSON.parse(found.ok ? found.value.toString() : '')).files;
  } catch {
    throw new CodegenieError(
      'STATE_UNREADABLE',
      `${journal} is not a journal that this version reads`,
      'check the repository with "git status", and delete that file',
    );
  }
}

/** Completes the change if any file has its new content, and otherwise drops it. Gives the files that it wrote. */
export function settle(root: string, journal: string): string[] {
  if (kindOf(journal) === 'missing') return [];
  const entries = entriesIn(journal).map((entry) => ({ ...entry, path: join(root, entry.file) }));
  const hasBegun = entries.some(({ path, after }) => digestAt(path) === after);
  // A file that has been edited since is left as it is.
  const due = entries.filter(
    ({ path, before, after }) =>
      hasBegun && digestAt(path) === before && digestAt(stagedFor(path)) === after,
  );
  for (const { path } of due) renameSync(stagedFor(path), path);
  for (const { path } of entries) if (kindOf(stagedFor(path)) === 'file') rmSync(stagedFor(path));
  rmSync(journal);
  return due.map(({ file }) => file);
}

/** It is synchronous, so that no signal that we handle can come between two renames. */
export function writeTogether(root: string, journal: string, changes: readonly FileChange[]): void {
  const files = changes.map(({ file, before, after }) => ({
    file,
    before: before ? identityDigest(before) : null,
    after: identityDigest(after),
  }));
  writeFileAtomically(journal, JSON.stringify({ format_version: 1, files }));
  const paths = changes.map(({ file, after }) => ({ path: join(root, file), after }));
  try {
    for (const { path, after } of paths) {
      writeFileSync(stagedFor(path), after, { flag: 'wx', flush: true });
      const mode = modeOf(path);
      if (mode !== undefined) chmodSync(stagedFor(path), mode);
    }
  } catch (error) {
    settle(root, journal);
    throw new CodegenieError(
      'OUTPUT_NOT_WRITABLE',
      `cannot write the fix, so no file was changed: ${messageOf(error)}`,
      "check the folder's permissions and free space",
    );
  }
  for (const { path } of paths) renameSync(stagedFor(path), path);
  rmSync(journal);
}
