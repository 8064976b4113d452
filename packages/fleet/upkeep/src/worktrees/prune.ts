import { CodegenieError } from '@codegenie/errors';
import { localExists, localRemoteMatches } from '@codegenie/fleet';
import type { Sent } from '@codegenie/github';
import { carryOut, DONE, dueUnless, type Action, type Standing } from '../action';
import { inTurn, outcomeOf, type Printed, type Step } from '../plan';
import type { Session } from '../session';
import { loadSites, type Site } from '../sites';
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
  site: Site,
  clone: string,
  judged: Candidate,
  step: Step,
  options: WorktreeOptions,
): Action {
  return {
    ...step,
    isRepeatable: false,
    async inspect(): Promise<Standing> {
      const [now] = await planClone(session, site, clone, options, judged.branch);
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
  site: Site,
  clone: string,
  options: WorktreeOptions,
): Promise<Step[]> {
  const steps: Step[] = [];
  for (const candidate of await planClone(session, site, clone, options)) {
    const { branch, worktree, commit, reason, isFinished } = candidate;
    const { home } = session.run.fleet.places;
    const shown = worktree?.startsWith(`${home}/`) ? `~${worktree.slice(home.length)}` : worktree;
    const target = [branch, shown].filter(Boolean).join(' in ');
    const step = {
      verb: isFinished ? 'remove' : 'keep',
      repository: site.slug,
      target,
      commit,
      reason,
    };
    steps.push(
      isFinished
        ? {
            ...step,
            ...(await carryOut(session, removal(session, site, clone, candidate, step, options))),
          }
        : step,
    );
  }
  return steps;
}

/** The one command that changes a user's clone, and then only its finished worktrees and branches. */
export async function pruneWorktrees(session: Session, options: WorktreeOptions): Promise<Printed> {
  const sites = await loadSites(session, [localExists, localRemoteMatches]);
  const steps = await inTurn(session, sites, async (site) => {
    try {
      return site.repository.clone === undefined
        ? []
        : await pruneClone(session, site, site.repository.clone, options);
    } catch (error) {
      if (
        !(error instanceof CodegenieError) ||
        !['GIT_FAILED', 'FACTS_UNAVAILABLE'].includes(error.code)
      )
        throw error;
      session.run.skip(site.slug, error.message);
      return [];
    }
  });
  return outcomeOf(session, steps);
}
