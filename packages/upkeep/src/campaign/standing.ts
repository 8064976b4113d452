import type { Branch, DescribedPull } from '@codegenie/github';
import { relianceOn, sanctityOf } from '../branches/guards';
import type { Site } from '../sites';
import { PULL_MARK } from './marks';

/** `pull` is the campaign's own open pull request, if it has one. */
export type Footing =
  { readonly bar: string } | { readonly bar?: undefined; readonly pull: DescribedPull | undefined };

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
  name: string,
  branch: Branch | null,
  pulls: readonly DescribedPull[],
): Footing {
  const here = pulls.filter(({ isCrossRepository }) => !isCrossRepository);
  const [open, last] = [here.find(({ state }) => state === 'OPEN'), here.at(-1)];
  if (!site.canWrite) return { bar: 'you may not write to it' };
  if (open && !isOurs(open))
    return { bar: `#${open.number} uses the branch, and is not this campaign's` };
  if (!open && last?.state === 'CLOSED' && isOurs(last))
    return { bar: `#${last.number} was closed without being merged` };
  const reliance = branch ? relianceOn(branch, site, open?.id) : sanctityOf(name, site);
  return reliance === undefined
    ? { pull: open }
    : { bar: `the branch stays as it is: ${reliance}` };
}
