import type { Mirror } from '@codegenie/fleet';
import { carryOut, pushing, type Session, type Step } from '@codegenie/upkeep-kit';
import { askMirror } from '@codegenie/upkeep-kit/agents';
import type { Proven } from './description';
import type { Making } from './make';
import { proposing, readFooting } from './propose';
import { makeRequests } from './requests';
import type { Visit } from './visit';

async function publish(
  session: Session,
  mirror: Mirror,
  one: Visit,
  tip: string | undefined,
  made: Proven,
): Promise<Step> {
  const { campaign, repo, step } = one;
  const { commit } = made;
  async function objection(): Promise<string | undefined> {
    const eligibility = await readFooting(session, repo, campaign);
    return eligibility.ok ? eligibility.value.bar : eligibility.problem;
  }
  const push = {
    verb: 'push',
    repository: repo.slug,
    target: campaign.branch,
    branch: campaign.branch,
    from: tip,
    to: commit,
    objection,
  };
  const pushed = await carryOut(session, pushing(mirror, push));
  if ('problem' in pushed) return { ...step, commit, ...pushed };
  const proposed = await carryOut(session, proposing(session, repo, campaign, made));
  if ('problem' in proposed) return { ...step, commit, ...proposed };
  const requested = await makeRequests(session, one, commit);
  if (requested.result !== 'already') return { ...step, commit, ...requested };
  return proposed.result === 'already'
    ? { ...step, commit, verb: 'keep', reason: 'its pull request is up to date' }
    : { ...step, commit, ...proposed };
}

/** Shows the change in a preview, and otherwise proposes it. */
export async function deliver(
  session: Session,
  { mirror, base }: Making,
  one: Visit,
  tip: string | undefined,
  made: Proven,
): Promise<Step> {
  if (!one.onPreview) return publish(session, mirror, one, tip, made);
  const plain = ['--no-color', '--no-ext-diff', '--no-textconv'];
  one.onPreview(await askMirror(mirror, 'diff', ...plain, base, made.commit));
  return { ...one.step, commit: made.commit, result: 'planned' };
}
