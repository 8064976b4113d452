// The pull requests that a campaign may owe: where its conditions hold, and for a fix, where that is needed too.
import type { Repository } from '@codegenie/fleet';
import { compileConditions, type Query } from '@codegenie/inventory';
import type { Session } from '@codegenie/upkeep-kit';
import type { Campaign } from './file';
import { olderThan, type FixRequest } from './fix/request';
import { reasonFor } from './matches';
import { inInventory, select, type AdvisoryOptions, type Selection } from './select';

export interface Target {
  readonly repository: Repository;
  /** With a pull request for each package, it is narrowed to one. */
  readonly campaign: Campaign;
  readonly commit: string | null;
  readonly reason: string;
}

function targetsOf(campaign: Campaign, query: Query, matches: Selection['matches']): Target[] {
  return Array.from(matches, ([repository, match]) => ({
    repository,
    campaign,
    commit: match.commit,
    reason: reasonFor(query, match),
  }));
}

/** Those of `targets` that need the fix. The inventory cannot tell that of another `base`. */
async function needing(
  session: Session,
  { campaign, fix }: { campaign: Campaign; fix: FixRequest },
  targets: Target[],
  options: AdvisoryOptions,
): Promise<Target[]> {
  const repositories = targets.map(({ repository }) => repository);
  if (fix.upgrade) {
    if (campaign.base !== undefined) return targets;
    const query = compileConditions(olderThan(fix.upgrade));
    return targetsOf(campaign, query, await inInventory(session, query, repositories));
  }
  const { checkAdvisories, withFindings } = await import('./fix/select');
  if (campaign.base === undefined)
    return withFindings(session, campaign, fix, repositories, options);
  await checkAdvisories(session, fix, options);
  return targets;
}

export async function findTargets(
  session: Session,
  campaign: Campaign,
  options: AdvisoryOptions,
): Promise<Pick<Selection, 'baseless'> & { readonly targets: readonly Target[] }> {
  const { fix, query } = campaign;
  const { matches, baseless } = await select(session, campaign);
  const all = targetsOf(campaign, query, matches);
  return { baseless, targets: fix ? await needing(session, { campaign, fix }, all, options) : all };
}
