import type { Mirror } from '@codegenie/fleet';
import { carryOut } from '../action';
import type { Assigned } from '../crew/crew';
import { factsAt } from '../crew/facts';
import { askMirror, setback, stopIfInterrupted } from '../crew/shift';
import type { Step } from '../plan';
import { pushing } from '../pushing';
import type { Session } from '../session';
import type { Site } from '../sites';
import { checkChange, judgeFacts, type Evidence } from './evidence';
import type { Campaign } from './file';
import { makeChange, type Making } from './make';
import { bodyFor, ownershipOf } from './marks';
import { proposing, readFooting } from './propose';

export interface Visit {
  readonly campaign: Campaign;
  readonly site: Site;
  readonly step: Step;
  readonly runner: Assigned;
  /** Given the diff in a preview, which then goes no further. */
  readonly onPreview: ((diff: string) => void) | undefined;
}

/** The branch's tip, and whether it is ours to replace. */
async function lookAtBranch(
  mirror: Mirror,
  { branch }: Campaign,
): Promise<{ tip?: string; ours?: { digest: string; parent: string } }> {
  const listed = await mirror.remoteTip(branch);
  if (!listed.ok) throw setback(listed.problem);
  if (listed.value === undefined) return {};
  const tip = await mirror.fetch(`refs/heads/${branch}`);
  return { tip, ours: await ownershipOf(mirror, tip) };
}

async function publish(
  session: Session,
  { campaign, site, mirror }: Making,
  step: Step,
  tip: string | undefined,
  made: Evidence & { commit: string },
): Promise<Step> {
  const { commit } = made;
  async function objection(): Promise<string | undefined> {
    const footing = await readFooting(session, site, campaign.branch);
    return footing.ok ? footing.value.bar : footing.problem;
  }
  const push = {
    verb: 'push',
    repository: site.slug,
    target: campaign.branch,
    branch: campaign.branch,
    from: tip,
    to: commit,
    objection,
  };
  const pushed = await carryOut(session, pushing(mirror, push));
  if ('problem' in pushed) return { ...step, commit, ...pushed };
  const proposed = await carryOut(
    session,
    proposing(session, site, campaign, commit, bodyFor(campaign, commit, made)),
  );
  return proposed.result === 'already'
    ? { ...step, commit, verb: 'keep', reason: 'its pull request is up to date' }
    : { ...step, commit, ...proposed };
}

/** The inventory only chose it. What is done here goes by the default branch as it is now. */
export async function visit(
  session: Session,
  mirror: Mirror,
  { step, onPreview, ...parts }: Visit,
  signal: AbortSignal,
): Promise<Step> {
  const { campaign, site } = parts;
  const base = await mirror.fetch(`refs/heads/${site.defaultBranch ?? ''}`);
  if (judgeFacts(campaign.query, await factsAt(session, site, mirror, base)).verdict === 'no')
    return { ...step, verb: 'keep', reason: 'it no longer matches' };
  const { tip, ours } = await lookAtBranch(mirror, campaign);
  if (tip !== undefined && !ours) {
    const problem = `${campaign.branch} has commits that are not this campaign's`;
    session.run.skip(site.slug, problem);
    return { ...step, result: 'refused', problem };
  }
  const making = { ...parts, mirror, base, signal };
  // Only a commit that passed was ever pushed, so the same change on the same base is not made again.
  const made =
    tip !== undefined && ours?.digest === campaign.digest && ours.parent === base
      ? {
          ...(await checkChange(
            session,
            { site, mirror, query: campaign.query },
            { base, commit: tip },
          )),
          commit: tip,
        }
      : await makeChange(session, making);
  stopIfInterrupted(signal);
  if (!onPreview) return publish(session, making, step, tip, made);
  onPreview(
    await askMirror(
      mirror,
      'diff',
      '--no-color',
      '--no-ext-diff',
      '--no-textconv',
      base,
      made.commit,
    ),
  );
  return { ...step, commit: made.commit, result: 'planned' };
}
