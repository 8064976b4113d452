import { CodegenieError } from '@codegenie/errors';
import { findGit } from '@codegenie/exec-allowlist';
import { changesSince } from '@codegenie/gather';
import { identityDigest } from '@codegenie/hashing';
import { kindOf, realPathOf, whileLocked } from '@codegenie/safe-fs';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { FixOptions } from '../options';
import type { FixPlan } from '../report';
import { homeOf } from '../scratch/workbench';
import { digestAt, journalFor, settle, writeTogether } from './journal';

type Place = Pick<FixOptions, 'env'>;

function alone<Value>(journal: string, work: () => Value): Promise<Value> {
  mkdirSync(dirname(journal), { recursive: true, mode: 0o700 });
  return whileLocked(`${journal}.lock`, { purpose: 'applying a fix', timeoutMs: 30_000 }, () =>
    Promise.resolve(work()),
  );
}

/** Outside git nothing is committed, and nothing is refused. */
async function uncommittedIn(root: string, place: Place): Promise<(file: string) => boolean> {
  const git = await findGit(root);
  if (git.workTree === undefined) return () => false;
  if ((await git.query('head')).exitCode !== 0) return () => true;
  const { changed } = await changesSince(root, 'HEAD', { cache: false, home: homeOf(place) });
  return (file) => changed.includes(file);
}

/** Writes every file of the plan, or none. It refuses a file with uncommitted edits, or one that has changed since. */
export async function applyFixes(
  { root, changes }: Pick<FixPlan, 'root' | 'changes'>,
  place: Place,
): Promise<void> {
  if (changes.length === 0) return;
  const isUncommitted = await uncommittedIn(root, place);
  const edited = changes
    .filter(({ file, before }) => before && isUncommitted(file))
    .map(({ file }) => file);
  if (edited.length > 0)
    throw new CodegenieError(
      'UNCOMMITTED_CHANGES',
      `the fix would overwrite uncommitted edits to ${edited.join(', ')}`,
      'commit or stash them first',
    );
  const journal = journalFor(root, homeOf(place));
  await alone(journal, () => {
    settle(root, journal);
    const stale = changes.find(
      ({ file, before }) => digestAt(join(root, file)) !== (before ? identityDigest(before) : null),
    );
    if (stale)
      throw new CodegenieError(
        'UNCOMMITTED_CHANGES',
        `${stale.file} changed while the fix was being made`,
        'run the command again',
      );
    writeTogether(root, journal, changes);
  });
}

/** Finishes an `applyFixes` that was killed between two files, and gives the files that this wrote. */
export async function finishInterrupted(path: string, place: Place): Promise<string[]> {
  const root = realPathOf(path) ?? path;
  const journal = journalFor(root, homeOf(place));
  return kindOf(journal) === 'missing' ? [] : alone(journal, () => settle(root, journal));
}
