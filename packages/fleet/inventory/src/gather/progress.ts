import type { Repository } from '@codegenie/fleet';
import { identityDigest } from '@codegenie/hashing';
import { appendToFile, readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { rmSync } from 'node:fs';
import { join } from 'node:path';

/** Shorter than a day, so that a nightly run never takes the night before's work for its own. */
const RESUMABLE_MS = 12 * 3_600_000;

/** Which repositories a gather has finished. The file outlives only a run that is interrupted. */
export interface Progress {
  isDone(repository: Repository): boolean;
  markDone(repository: Repository): void;
  end(): void;
}

/** Goes on from an interrupted gather with the same `settings`, unless `restart`. */
export function openProgress(store: string, settings: object, restart: boolean): Progress {
  const path = join(store, 'progress.txt');
  const lead = `progress 1 ${identityDigest(JSON.stringify(settings))} `;
  const read = readFile(path, 2 ** 26);
  const [first = '', ...keys] = read.ok ? String(read.value).split('\n') : [];
  const age = Date.now() - Date.parse(first.slice(lead.length));
  const resumes = !restart && first.startsWith(lead) && age >= 0 && age < RESUMABLE_MS;
  if (!resumes) writeFileAtomically(path, `${lead}${new Date().toISOString()}\n`);
  const done = new Set(resumes ? keys : []);
  return {
    isDone: ({ key }) => done.has(key),
    markDone: ({ key }) => appendToFile(path, `${key}\n`),
    end: () => rmSync(path, { force: true }),
  };
}
