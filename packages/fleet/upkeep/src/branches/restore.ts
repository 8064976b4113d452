// Puts one former head back on the remote, without ever moving a branch off someone's work.
import { CodegenieError } from '@codegenie/errors';
import type { Mirror } from '@codegenie/fleet';
import {
  carryOut,
  DONE,
  DUE,
  dueUnless,
  inMirror,
  pushing,
  type Effect,
  type ManagedRepository,
  type Session,
  type Standing,
} from '@codegenie/upkeep-kit';
import { RESTORE, type FormerHead } from './history';

const ELSEWHERE = '--as <name> restores it as a new branch';

/** GitHub keeps a deleted head for as long as its pull request exists. */
function recreate(
  session: Session,
  repo: ManagedRepository,
  commit: string,
  branch: string,
): Promise<Effect> {
  const { github } = session;
  return carryOut(session, {
    verb: RESTORE,
    repository: repo.slug,
    target: branch,
    commit,
    isRepeatable: true,
    async inspect(): Promise<Standing> {
      const found = await github.branch(repo.slug, branch);
      if (!found.ok) return dueUnless(found.problem);
      if (found.value === null) return DUE;
      return found.value.commit === commit
        ? DONE
        : dueUnless(`there is another branch of that name now; ${ELSEWHERE}`);
    },
    send: () => github.change({ kind: 'create_branch', repositoryId: repo.id, branch, commit }),
  });
}

/** The mirror keeps each head that it replaced. If it was removed since, the remote may have the commit still. */
async function obtain(mirror: Mirror, commit: string): Promise<void> {
  if (!(await mirror.git('cat-file', '-e', `${commit}^{commit}`)).ok) await mirror.fetch(commit);
}

async function pushBack(
  session: Session,
  mirror: Mirror,
  repo: ManagedRepository,
  { commit, successor }: FormerHead,
  branch: string,
): Promise<Effect> {
  await obtain(mirror, commit);
  const tip = await mirror.remoteTip(branch);
  const from = tip.ok && tip.value === successor ? successor : undefined;
  if (from !== undefined) await obtain(mirror, from);
  const push = { verb: RESTORE, repository: repo.slug, target: branch, branch, from, to: commit };
  const moved = `its branch has moved on since; ${ELSEWHERE}`;
  return carryOut(session, pushing(mirror, { ...push, moved }));
}

export async function restore(
  session: Session,
  repo: ManagedRepository,
  head: FormerHead,
  name: string | undefined,
): Promise<Effect> {
  const branch = name ?? head.branch;
  if (head.how === 'deleted' || !session.apply) return recreate(session, repo, head.commit, branch);
  const former = name === undefined ? head : { ...head, successor: undefined };
  try {
    return await inMirror(session, repo, (mirror) =>
      pushBack(session, mirror, repo, former, branch),
    );
  } catch (error) {
    if (!(error instanceof CodegenieError) || error.code !== 'GIT_FAILED') throw error;
    throw new CodegenieError(
      'GIT_FAILED',
      `${head.commit.slice(0, 8)} could not be fetched, and is not in ${session.store}: ${error.message}`,
      'pass the --store that was in use when it was replaced',
    );
  }
}
