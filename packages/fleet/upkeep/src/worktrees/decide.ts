import type { Branch, BranchPull } from '@codegenie/github';
import { DAY_MS, daysSince, sanctityOf, type ManagedRepository } from '@codegenie/upkeep-kit';
import { newestClosed } from '../branches/decide';
import type { LocalBranch, Worktree } from './survey';

export interface LocalFacts {
  readonly repo: ManagedRepository;
  readonly remoteBranches: readonly Branch[];
  readonly branch: LocalBranch;
  /** Each one that has the branch checked out. */
  readonly worktrees: readonly Worktree[];
  readonly isBusy: boolean;
  readonly pulls: readonly BranchPull[];
  /** GitHub has all of its commits, on a branch or in a pull request. */
  readonly isPushed: boolean;
  /** The local default branch has them all, and the user said to trust that. */
  readonly isMergedLocally: boolean;
  /** A commit that would be lost with its reflog or its worktree's. */
  readonly onlyInReflog: string | undefined;
  readonly lastUsed: number | undefined;
  readonly now: number;
}

/** What can be told without asking about its pull requests or its commits. */
export function holdOn({
  repo,
  remoteBranches,
  branch,
  worktrees,
  isBusy,
}: Pick<LocalFacts, 'repo' | 'remoteBranches' | 'branch' | 'worktrees' | 'isBusy'>):
  string | undefined {
  const { name, upstream } = branch;
  const isProtected = (wanted: string | undefined): boolean =>
    remoteBranches.some((one) => one.name === wanted && one.isProtected);
  if (isBusy) return 'a git operation is under way';
  if (worktrees.length > 1) return 'it is checked out twice';
  if (isProtected(name)) return sanctityOf(name, repo) ?? 'it is protected';
  const tracksMainline =
    upstream !== undefined && (sanctityOf(upstream, repo) !== undefined || isProtected(upstream));
  return (
    sanctityOf(name, repo) ??
    worktrees[0]?.hold ??
    (tracksMainline ? `it tracks ${upstream}` : undefined)
  );
}

export function decideLocal(facts: LocalFacts): {
  readonly isFinished: boolean;
  readonly reason: string;
} {
  const { pulls, isPushed, lastUsed, now } = facts;
  const graceMs = facts.repo.rules.prune_min_age_days * DAY_MS;
  const keep = (reason: string): ReturnType<typeof decideLocal> => ({ isFinished: false, reason });
  const hold = holdOn(facts);
  const open = pulls.find(({ state }) => state === 'OPEN');
  const last = newestClosed(pulls);
  if (hold !== undefined) return keep(hold);
  if (open) return keep(`#${open.number} is open`);
  if (!isPushed && !facts.isMergedLocally) return keep('it has commits that were not pushed');
  if (facts.onlyInReflog !== undefined)
    return keep(`only its reflog holds ${facts.onlyInReflog.slice(0, 8)}`);
  if (last)
    return {
      isFinished: now - last.closedAt >= graceMs,
      reason: `#${last.number} was ${last.state.toLowerCase()} ${daysSince(last.closedAt, now)} ago`,
    };
  if (lastUsed === undefined) return keep('no reflog says when it was last used');
  const where = isPushed ? 'its commits are all on the remote' : 'it was merged locally';
  return {
    isFinished: now - lastUsed >= graceMs,
    reason: `${where}, and it was last used ${daysSince(lastUsed, now)} ago`,
  };
}
