import { only, type DescribedPull, type Known } from '@codegenie/github';
import { ok } from '@codegenie/errors';
import { DONE, dueUnless, type Action, type Standing } from '../action';
import type { Session } from '../session';
import { reloadSite, type Site } from '../sites';
import { firstDescription, nextDescription, type Proven } from './description';
import type { Campaign } from './file';
import { markFor } from './marks';
import { baseOf, footingOf, type Footing } from './standing';

export const PROPOSE = 'propose';

export async function readFooting(
  session: Session,
  before: Site,
  campaign: Campaign,
): Promise<Known<Footing>> {
  const name = campaign.branch;
  const site = await reloadSite(session, before);
  if (!site.ok) return site;
  const branch = await session.github.branch(before.slug, name);
  if (!branch.ok) return branch;
  const pulls = only(await session.github.pullsFrom([{ slug: before.slug, branch: name }]));
  return pulls.ok ? ok(footingOf(site.value, campaign, branch.value, pulls.value)) : pulls;
}

/** Opens the campaign's pull request, or brings its description up to date. It is done when one carries this commit's mark. */
export function proposing(
  session: Session,
  site: Site,
  campaign: Campaign,
  proven: Proven,
): Action {
  const { branch, draft } = campaign;
  const { commit } = proven;
  let open: DescribedPull | undefined;
  return {
    verb: PROPOSE,
    repository: site.slug,
    target: branch,
    commit,
    isRepeatable: false,
    async inspect(): Promise<Standing> {
      const footing = await readFooting(session, site, campaign);
      if (!footing.ok) return dueUnless(footing.problem);
      if (footing.value.bar !== undefined) return dueUnless(footing.value.bar);
      open = footing.value.pull;
      return open?.body.includes(markFor(campaign, commit)) ? DONE : dueUnless(undefined);
    },
    send: () =>
      session.github.change(
        open
          ? { kind: 'edit_pull', pullId: open.id, ...nextDescription(open, campaign, proven) }
          : {
              kind: 'open_pull',
              repositoryId: site.id,
              branch,
              base: baseOf(campaign, site),
              draft,
              ...firstDescription(campaign, proven),
            },
      ),
  };
}
