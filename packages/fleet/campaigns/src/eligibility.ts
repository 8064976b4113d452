import type { Branch, DescribedPull } from '@codegenie/github';
import { isOurs, relianceOn, sanctityOf, type ManagedRepository } from '@codegenie/upkeep-kit';
import type { Campaign } from './file';

export type Eligibility =
  | { readonly bar: string }
  | {
      readonly bar?: undefined;
      /** The campaign's own open pull request, if it has one. */
      readonly pull: DescribedPull | undefined;
      /** Whether its last one was merged. */
      readonly wasMerged: boolean;
    };

export function baseOf({ base }: Campaign, { defaultBranch }: ManagedRepository): string {
  return base ?? defaultBranch ?? '';
}

/** Whether the campaign may use its branch here, by what GitHub says. Its commits are looked at later. */
export function eligibilityOf(
  repo: ManagedRepository,
  campaign: Campaign,
  branch: Branch | null,
  pulls: readonly DescribedPull[],
): Eligibility {
  const here = pulls.filter(({ isCrossRepository }) => !isCrossRepository);
  const open = here.find(({ state }) => state === 'OPEN');
  const last = here.at(-1);
  const base = baseOf(campaign, repo);
  if (base === '') return { bar: 'it is empty' };
  if (!repo.canWrite) return { bar: 'you may not write to it' };
  if (open && !isOurs(open))
    return { bar: `#${open.number} uses the branch, and is not this campaign's` };
  if (open?.baseRefName !== undefined && open.baseRefName !== base)
    return { bar: `#${open.number} is against ${open.baseRefName}, and not ${base}` };
  if (!open && last?.state === 'CLOSED' && isOurs(last))
    return { bar: `#${last.number} was closed without being merged` };
  const reliance = branch ? relianceOn(branch, repo, open?.id) : sanctityOf(campaign.branch, repo);
  return reliance === undefined
    ? { pull: open, wasMerged: last?.state === 'MERGED' && isOurs(last) }
    : { bar: `the branch stays as it is: ${reliance}` };
}
