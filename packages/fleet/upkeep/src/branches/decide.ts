import type { Branch, BranchPull } from '@codegenie/github';
import { DAY_MS, daysSince, relianceOn, type ManagedRepository } from '@codegenie/upkeep-kit';

export type BranchVerdict =
  | { readonly kind: 'keep' | 'delete'; readonly reason: string }
  /** It may go if the default branch holds all of its commits. */
  | { readonly kind: 'compare'; readonly reason: string };

export function newestClosed(
  pulls: readonly BranchPull[],
): (BranchPull & { closedAt: number }) | undefined {
  return pulls
    .flatMap((pull) =>
      pull.closedAt === null || pull.isCrossRepository
        ? []
        : [{ ...pull, closedAt: pull.closedAt }],
    )
    .sort((a, b) => b.closedAt - a.closedAt)[0];
}

export function decideBranch(
  branch: Branch,
  repo: ManagedRepository,
  { now, graceDays, wasRestored }: { now: number; graceDays: number; wasRestored: boolean },
): BranchVerdict {
  const reliance = relianceOn(branch, repo);
  if (reliance !== undefined) return { kind: 'keep', reason: reliance };
  if (wasRestored) return { kind: 'keep', reason: 'it was restored' };
  const pulls = branch.pulls ?? [];
  const last = newestClosed(pulls);
  if (!last) return { kind: 'keep', reason: 'it has had no pull request' };
  const reason = `#${last.number} was ${last.state.toLowerCase()} ${daysSince(last.closedAt, now)} ago`;
  if (graceDays > 0 && now - last.closedAt < graceDays * DAY_MS) return { kind: 'keep', reason };
  const isMergedAsIs = pulls.some(
    (pull) =>
      pull.state === 'MERGED' && !pull.isCrossRepository && pull.headRefOid === branch.commit,
  );
  return { kind: isMergedAsIs ? 'delete' : 'compare', reason };
}

/** `mergedTip` is the branch's tip if the default branch holds it. */
export function afterComparing(
  { reason }: BranchVerdict,
  branch: Branch,
  mergedTip: string | null,
): BranchVerdict {
  return mergedTip === branch.commit
    ? { kind: 'delete', reason }
    : { kind: 'keep', reason: `${reason}, but it has unmerged commits` };
}
