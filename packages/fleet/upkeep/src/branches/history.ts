// What the journal says of branches: the heads that were deleted or replaced, and those that came back.
import type { Branch } from '@codegenie/github';
import { readJournal, type JournalEntry, type Session } from '@codegenie/upkeep-kit';

export const DELETE = 'delete';
export const RESTORE = 'restore';

/** Version 0.1.0 logged these pushes with neither `branch` nor `to`. */
const REWRITES = ['rebase', 'push'];

export interface FormerHead {
  readonly how: 'deleted' | 'replaced';
  readonly repository: string;
  readonly branch: string;
  readonly commit: string;
  /** What took its place, where that is known. */
  readonly successor: string | undefined;
  readonly time: string;
  /** It was itself replaced by a restored head. */
  readonly isUndone: boolean;
}

const keyOf = (repository: string, branch: string, commit: string): string =>
  `${repository.toLowerCase()} ${branch} ${commit}`;

function tookAway({ phase, verb, commit, to }: JournalEntry): boolean {
  // An intent counts, since a kill may have come before its result.
  if (phase !== 'intent') return false;
  return to === undefined ? verb === DELETE || REWRITES.includes(verb) : to !== commit;
}

async function branchesOf(
  { github, run }: Session,
  entries: readonly JournalEntry[],
): Promise<(string | undefined)[]> {
  const ids = [
    ...new Set(entries.flatMap(({ branch, pull_id: id }) => (branch ? [] : (id ?? [])))),
  ];
  const pulls = await github.pulls(ids);
  return entries.map(({ branch, pull_id: id, target }) => {
    if (branch !== undefined || id === undefined) return branch ?? target;
    const pull = pulls[ids.indexOf(id)];
    if (pull?.ok) return pull.value.headRefName;
    run.skip(target, `its branch is not known: ${pull?.problem ?? 'there was no answer'}`);
    return undefined;
  });
}

/** Those of the selected repositories, oldest first. */
export async function formerHeads(session: Session): Promise<FormerHead[]> {
  const { places, repositories } = session.run.fleet;
  const slugs = new Set(repositories.map(({ slug }) => slug?.toLowerCase()));
  const entries = readJournal(places.state).filter(
    (entry) => tookAway(entry) && slugs.has(entry.repository.toLowerCase()),
  );
  const branches = await branchesOf(session, entries);
  const heads = new Map<string, FormerHead>();
  entries.forEach(({ verb, repository, commit, to, time }, index) => {
    const branch = branches[index];
    if (branch === undefined) return;
    const key = keyOf(repository, branch, commit);
    const how = verb === DELETE ? 'deleted' : 'replaced';
    const isUndone = verb === RESTORE;
    heads.delete(key);
    heads.set(key, { how, repository, branch, commit, successor: to, time, isUndone });
  });
  return [...heads.values()];
}

/** Tells whether a branch stands where it was once deleted or restored. Someone then wanted it back. */
export function restoredIn({ run }: Session): (slug: string, branch: Branch) => boolean {
  const keys = new Set(
    readJournal(run.fleet.places.state)
      .filter(({ verb, phase }) => verb === RESTORE || (verb === DELETE && phase === 'done'))
      // Undoing a rewrite brings back no branch.
      .filter(({ commit, to }) => (to ?? commit) === commit)
      .map(({ repository, target, commit }) => keyOf(repository, target, commit)),
  );
  return (slug, { name, commit }) => keys.has(keyOf(slug, name, commit));
}
