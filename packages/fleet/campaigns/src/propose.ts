import { ok } from '@codegenie/errors';
import { only, type DescribedPull, type Known } from '@codegenie/github';
import {
  DONE,
  dueUnless,
  reloadManaged,
  type Action,
  type ManagedRepository,
  type Session,
  type Standing,
} from '@codegenie/upkeep-kit';
import { firstDescription, nextDescription, type Proven } from './description';
import { baseOf, eligibilityOf, type Eligibility } from './eligibility';
import type { Campaign } from './file';
import { markFor } from './marks';

export const PROPOSE = 'propose';

export async function readFooting(
  session: Session,
  before: ManagedRepository,
  campaign: Campaign,
): Promise<Known<Eligibility>> {
  const name = campaign.branch;
  const repo = await reloadManaged(session, before);
  if (!repo.ok) return repo;
  const branch = await session.github.branch(before.slug, name);
  if (!branch.ok) return branch;
  const pulls = only(await session.github.pullsFrom([{ slug: before.slug, branch: name }]));
  return pulls.ok ? ok(eligibilityOf(repo.value, campaign, branch.value, pulls.value)) : pulls;
}

/** Opens the campaign's pull request, or brings its description up to date. It is done when one carries this commit's mark. */
export function proposing(
  session: Session,
  repo: ManagedRepository,
  campaign: Campaign,
  proven: Proven,
): Action {
  const { branch, draft } = campaign;
  const { commit, revision } = proven;
  let open: DescribedPull | undefined;
  return {
    verb: PROPOSE,
    repository: repo.slug,
    target: branch,
    commit,
    isRepeatable: false,
    async inspect(): Promise<Standing> {
      const eligibility = await readFooting(session, repo, campaign);
      if (!eligibility.ok) return dueUnless(eligibility.problem);
      if (eligibility.value.bar !== undefined) return dueUnless(eligibility.value.bar);
      open = eligibility.value.pull;
      return open?.body.includes(markFor(campaign, commit, revision)) ? DONE : dueUnless(undefined);
    },
    send: () =>
      session.github.change(
        open
          ? { kind: 'edit_pull', pullId: open.id, ...nextDescription(open, campaign, proven) }
          : {
              kind: 'open_pull',
              repositoryId: repo.id,
              branch,
              base: baseOf(campaign, repo),
              draft,
              ...firstDescription(campaign, proven),
            },
      ),
  };
}
