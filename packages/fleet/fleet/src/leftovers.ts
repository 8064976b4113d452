// A workspace is disposable while a marker is beside it, where nothing done inside can touch it.
// The marker names its run, so what a kill leaves behind can be told from work under way.
import { messageOf } from '@codegenie/errors';
import { isLocked, kindOf, listFolder, readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { RUNNING, type RunFolder } from './runs/history';
import type { Run } from './runs/run';

const SUFFIX = '.disposable';
const HEADING = 'codegenie workspace v1\n';

export function markDisposable(path: string, owner: RunFolder): void {
  writeFileAtomically(path + SUFFIX, HEADING + owner.path);
}

export function markKept(path: string): void {
  rmSync(path + SUFFIX, { force: true });
}

/** The folder of the run that made it. Undefined if it was kept, or is not ours. */
function ownerOf(path: string): string | undefined {
  const read = readFile(path + SUFFIX, 8192);
  const text = read.ok ? String(read.value) : '';
  return text.startsWith(HEADING) ? text.slice(HEADING.length) : undefined;
}

/** Whether something is at `path` that no run will remove. */
export function isKept(path: string): boolean {
  return kindOf(path) !== 'missing' && ownerOf(path) === undefined;
}

/** Some tools, such as Go, leave folders that cannot be written to. */
function openUp(folder: string): void {
  chmodSync(folder, 0o700);
  for (const { name, kind } of listFolder(folder) ?? [])
    if (kind === 'folder') openUp(join(folder, name));
}

export function removeIfDisposable(path: string): void {
  if (ownerOf(path) === undefined) return;
  const remove = (): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  try {
    remove();
  } catch {
    if (kindOf(path) === 'folder') openUp(path);
    remove();
  }
  markKept(path);
}

function leftoversIn(root: string): string[] {
  return (listFolder(root) ?? [])
    .filter(({ name }) => name.endsWith(SUFFIX))
    .map(({ name }) => join(root, name.slice(0, -SUFFIX.length)))
    .filter((path) => {
      const owner = ownerOf(path);
      return owner !== undefined && !isLocked(join(owner, RUNNING));
    });
}

export async function removeLeftoversIn(root: string, run: Run): Promise<void> {
  if (leftoversIn(root).length === 0) return;
  // Or one run could remove what another has just cleared away and made anew.
  await run.holding('leftovers', () => {
    for (const path of leftoversIn(root)) {
      try {
        removeIfDisposable(path);
        run.reporter.info(`removed ${path}, which an interrupted run left behind`);
      } catch (error) {
        run.reporter.warn(`could not remove the leftover ${path}: ${messageOf(error)}`);
      }
    }
    return Promise.resolve();
  });
}
