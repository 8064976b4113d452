import type { Branch, DescribedPull } from '@codegenie/github';
import { relianceOn, sanctityOf } from '../branches/guards';
import type { Site } from '../sites';
import type { Campaign } from './file';
import { PULL_MARK } from './marks';

export type Footing =
  | { readonly bar: string }
  | {
      readonly bar?: undefined;
      /** The campaign's own open pull request, if it has one. */
      readonly pull: DescribedPull | undefined;
      /** Whether its last one was merged. */
      readonly wasMerged: boolean;
    };

export function baseOf({ base }: Campaign, { defaultBranch }: Site): string {
  return base ?? defaultBranch ?? '';
}

export function isOurs(pull: DescribedPull): boolean {
  return pull.viewerDidAuthor && !pull.isCrossRepository && pull.body.includes(PULL_MARK);
}

/** Its description names the commit that the campaign last pushed, so nobody has pushed since. */
export function isAsProposed(pull: DescribedPull): boolean {
  return isOurs(pull) && pull.body.includes(pull.headRefOid);
}

/** Whether the campaign may use its branch here, by what GitHub says. Its commits are looked at later. */
export function footingOf(
  site: Site,
  campaign: Campaign,
  branch: Branch | null,
  pulls: readonly DescribedPull[],
): Footing {
  const here = pulls.filter(({ isCrossRepository }) => !isCrossRepository);
  const open = here.find(({ state }) => state === 'OPEN');
  const last = here.at(-1);
  const base = baseOf(campaign, site);
  if (base === '') return { bar: 'it is empty' };
  if (!site.canWrite) return { bar: 'you may not write to it' };
  if (open && !isOurs(open))
    return { bar: `#${open.number} uses the branch, and is not this campaign's` };
  if (open && open.baseRefName !== base)
    return { bar: `#${open.number} is against ${open.baseRefName}, and not ${base}` };
  if (!open && last?.state === 'CLOSED' && isOurs(last))
    return { bar: `#${last.number} was closed without being merged` };
  const reliance = branch ? relianceOn(branch, site, open?.id) : sanctityOf(campaign.branch, site);
  return reliance === undefined
    ? { pull: open, wasMerged: last?.state === 'MERGED' && isOurs(last) }
    : { bar: `the branch stays as it is: ${reliance}` };
}
