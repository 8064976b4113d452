import { CodegenieError } from '@codegenie/errors';
import { localExists, localRemoteMatches } from '@codegenie/fleet';
import type { Sent } from '@codegenie/github';
import {
  carryOut,
  DONE,
  dueUnless,
  inTurn,
  loadManaged,
  outcomeOf,
  type Action,
  type ManagedRepository,
  type Printed,
  type Session,
  type Standing,
  type Step,
} from '@codegenie/upkeep-kit';
import { planClone, type Candidate, type WorktreeOptions } from './plan';

/** Nothing is forced: git itself refuses a worktree that has changed, and a branch that has moved. */
async function remove(
  { git }: Session,
  clone: string,
  { branch = '', commit, worktree }: Candidate,
  options: WorktreeOptions,
): Promise<Sent> {
  const commands: [folder: string, ...args: string[]][] = [];
  if (worktree !== undefined && options.includeUntracked)
    commands.push([worktree, 'clean', '-d', '--force', '--quiet']);
  if (worktree !== undefined)
    commands.push([
      clone,
      '-c',
      'status.showUntrackedFiles=normal',
      'worktree',
      'remove',
      '--',
      worktree,
    ]);
  // `branch -d` would refuse a branch that was squashed, and cannot be pinned.
  commands.push([clone, 'update-ref', '-d', `refs/heads/${branch}`, commit]);
  for (const [folder, ...args] of commands) {
    const result = await git.attempt(folder, args);
    if (!result.ok) return { kind: 'refused', reason: result.problem };
  }
  await git.attempt(clone, ['config', '--local', '--remove-section', `branch.${branch}`]);
  return { kind: 'done' };
}

function removal(
  session: Session,
  repo: ManagedRepository,
  clone: string,
  judged: Candidate,
  step: Step,
  options: WorktreeOptions,
): Action {
  return {
    ...step,
    isRepeatable: false,
    async inspect(): Promise<Standing> {
      const [now] = await planClone(session, repo, clone, options, judged.branch);
      if (!now) return DONE;
      if (now.commit !== judged.commit || now.worktree !== judged.worktree)
        return dueUnless('it was used after it was judged');
      return dueUnless(now.isFinished ? undefined : now.reason);
    },
    send: () => remove(session, clone, judged, options),
  };
}

async function pruneClone(
  session: Session,
  repo: ManagedRepository,
  clone: string,
  options: WorktreeOptions,
): Promise<Step[]> {
  const steps: Step[] = [];
  for (const candidate of await planClone(session, repo, clone, options)) {
    const { branch, worktree, commit, reason, isFinished } = candidate;
    const { home } = session.run.fleet.places;
    const shown = worktree?.startsWith(`${home}/`) ? `~${worktree.slice(home.length)}` : worktree;
    const target = [branch, shown].filter(Boolean).join(' in ');
    const step = {
      verb: isFinished ? 'remove' : 'keep',
      repository: repo.slug,
      target,
      commit,
      reason,
    };
    steps.push(
      isFinished
        ? {
            ...step,
            ...(await carryOut(session, removal(session, repo, clone, candidate, step, options))),
          }
        : step,
    );
  }
  return steps;
}

/** The one command that changes a user's clone, and then only its finished worktrees and branches. */
export async function pruneWorktrees(session: Session, options: WorktreeOptions): Promise<Printed> {
  const repos = await loadManaged(session, [localExists, localRemoteMatches]);
  const steps = await inTurn(session, repos, async (repo) => {
    try {
      return repo.listed.clone === undefined
        ? []
        : await pruneClone(session, repo, repo.listed.clone, options);
    } catch (error) {
      if (
        !(error instanceof CodegenieError) ||
        !['GIT_FAILED', 'FACTS_UNAVAILABLE'].includes(error.code)
      )
        throw error;
      session.run.skip(repo.slug, error.message);
      return [];
    }
  });
  return outcomeOf(session, steps);
}
