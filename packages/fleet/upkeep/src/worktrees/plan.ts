import { CodegenieError } from '@codegenie/errors';
import { originOf } from '@codegenie/fleet';
import { only, type Known } from '@codegenie/github';
import type { ManagedRepository, Session } from '@codegenie/upkeep-kit';
import { decideLocal, holdOn, type LocalFacts } from './decide';
import { heldOnlyByReflog, lastUsed } from './reflog';
import { isHeldBy, surveyClone, type SurveyOptions } from './survey';

export interface WorktreeOptions extends SurveyOptions {
  /** Commits that only the local default branch has count as safe. */
  readonly trustLocalDefault: boolean;
}

export interface Candidate {
  readonly branch: string | undefined;
  readonly commit: string;
  readonly worktree: string | undefined;
  readonly isFinished: boolean;
  readonly reason: string;
}

type Plain = Parameters<typeof holdOn>[0];

function required<Value>(known: Known<Value>): Value {
  if (known.ok) return known.value;
  throw new CodegenieError('FACTS_UNAVAILABLE', known.problem, 'run it again');
}

/** Remote-tracking branches can outlive the remote's, so only the default one's is believed. */
async function factsOf(
  session: Session,
  clone: string,
  plain: Plain,
  pulls: LocalFacts['pulls'],
  options: WorktreeOptions,
): Promise<LocalFacts> {
  const { git } = session;
  const { branch, repo, remoteBranches, worktrees } = plain;
  const [worktree] = worktrees;
  const mainline = repo.defaultBranch ?? 'HEAD';
  const holders = [
    ...remoteBranches.map(({ commit }) => commit),
    ...pulls.map(({ headRefOid }) => headRefOid),
    `refs/remotes/${originOf(clone)?.name ?? 'origin'}/${mainline}`,
  ];
  return {
    ...plain,
    pulls,
    isPushed: await isHeldBy(git, clone, branch.commit, holders),
    isMergedLocally:
      options.trustLocalDefault &&
      (await isHeldBy(git, clone, branch.commit, [`refs/heads/${mainline}`])),
    onlyInReflog: await heldOnlyByReflog(git, clone, { branch, worktree }, holders),
    lastUsed: await lastUsed(git, clone, branch.name, worktree),
    now: session.now(),
  };
}

/** What becomes of each linked worktree and each local branch of a clone, or just of the branch `onlyBranch`. */
export async function planClone(
  session: Session,
  repo: ManagedRepository,
  clone: string,
  options: WorktreeOptions,
  onlyBranch?: string,
): Promise<Candidate[]> {
  const survey = await surveyClone(session.git, clone, options);
  const branches = survey.branches.filter(
    ({ name }) => name !== repo.defaultBranch && name === (onlyBranch ?? name),
  );
  const remoteBranches =
    branches.length === 0 ? [] : required(only(await session.github.branches([repo.slug])));
  const plains = branches.map((branch) => ({
    repo,
    remoteBranches,
    branch,
    worktrees: survey.worktrees.filter((worktree) => worktree.branch === branch.name),
    isBusy: survey.busy.includes(branch.name),
  }));
  const namesOf = ({ branch: { name, upstream } }: Plain): string[] => [
    ...new Set([name, upstream ?? name]),
  ];
  const heads = plains.filter((plain) => holdOn(plain) === undefined).flatMap(namesOf);
  const pulls = (
    await session.github.pullsFrom(heads.map((branch) => ({ slug: repo.slug, branch })))
  ).map(required);
  const candidates: Candidate[] = [];
  for (const plain of plains) {
    const hold = holdOn(plain);
    const own = namesOf(plain).flatMap((name) => pulls[heads.indexOf(name)] ?? []);
    const verdict =
      hold === undefined
        ? decideLocal(await factsOf(session, clone, plain, own, options))
        : { isFinished: false, reason: hold };
    candidates.push({
      branch: plain.branch.name,
      commit: plain.branch.commit,
      worktree: plain.worktrees[0]?.path,
      ...verdict,
    });
  }
  const detached = survey.worktrees
    .slice(1)
    .filter(({ branch }) => branch === undefined && onlyBranch === undefined);
  return [
    ...candidates,
    ...detached.map(({ path, commit, hold = '' }) => ({
      branch: undefined,
      commit,
      worktree: path,
      isFinished: false,
      reason: hold,
    })),
  ];
}
