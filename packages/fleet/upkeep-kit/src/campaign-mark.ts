// How a campaign's pull request is recognized. Upkeep needs it too, to leave such a one alone.
import type { DescribedPull } from '@codegenie/github';

export const PULL_MARK = '<!-- codegenie: campaign v1 ';

export function isOurs(pull: DescribedPull): boolean {
  return pull.viewerDidAuthor && !pull.isCrossRepository && pull.body.includes(PULL_MARK);
}

/** Its description names the commit that the campaign last pushed, so nobody has pushed since. */
export function isAsProposed(pull: DescribedPull): boolean {
  return isOurs(pull) && pull.body.includes(pull.headRefOid);
}
