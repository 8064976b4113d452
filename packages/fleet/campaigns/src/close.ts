import { only, type DescribedPull } from '@codegenie/github';
import {
  carryOut,
  DONE,
  dueUnless,
  inTurn,
  isOurs,
  loadManaged,
  outcomeOf,
  type Action,
  type Printed,
  type Session,
  type Standing,
  type Step,
} from '@codegenie/upkeep-kit';
import type { Campaign } from './file';
import { branchesOf } from './fix/per-package';

function closing({ github }: Session, step: Step, branch: string, pull: DescribedPull): Action {
  return {
    ...step,
    pull_id: pull.id,
    isRepeatable: true,
    async inspect(): Promise<Standing> {
      const pulls = only(await github.pullsFrom([{ slug: step.repository, branch }]));
      if (!pulls.ok) return dueUnless(pulls.problem);
      const now = pulls.value.find(({ id }) => id === pull.id);
      if (now?.state === 'CLOSED') return DONE;
      if (now?.state !== 'OPEN') return dueUnless(now ? 'it was merged' : 'it is gone');
      return dueUnless(now.headRefOid === step.commit ? undefined : 'it was pushed to just now');
    },
    send: () => github.change({ kind: 'close', pullId: pull.id }),
  };
}

/** Closes a campaign's open pull requests, whether or not their repositories still match. Branches stay. */
export async function closeCampaign(session: Session, campaign: Campaign): Promise<Printed> {
  const heads = (await loadManaged(session)).flatMap(({ slug, openPulls }) => {
    const inUse = openPulls.map(({ headRefName }) => headRefName);
    return branchesOf(campaign, inUse).map((branch) => ({ slug, branch }));
  });
  const open = (await session.github.pullsFrom(heads)).flatMap((pulls, index) => {
    const { slug = '', branch = '' } = heads[index] ?? {};
    if (!pulls.ok) session.run.skip(slug, pulls.problem);
    return (pulls.ok ? pulls.value : [])
      .filter(({ state, isCrossRepository }) => state === 'OPEN' && !isCrossRepository)
      .map((pull) => ({ slug, branch, pull }));
  });
  const steps = await inTurn(session, open, async ({ slug, branch, pull }) => {
    const named = {
      repository: slug,
      target: `${slug}#${pull.number}`,
      commit: pull.headRefOid,
      title: pull.title,
    };
    if (!isOurs(pull)) return [{ ...named, verb: 'keep', reason: "it is not this campaign's" }];
    const step = { ...named, verb: 'close', reason: `its branch ${branch} stays` };
    return [{ ...step, ...(await carryOut(session, closing(session, step, branch, pull))) }];
  });
  return outcomeOf(session, steps);
}
