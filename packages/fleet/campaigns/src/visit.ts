import { signingOf, type Mirror } from '@codegenie/fleet';
import type { Reviewer } from '@codegenie/github';
import { judge } from '@codegenie/inventory';
import type { ManagedRepository, Session, Step } from '@codegenie/upkeep-kit';
import {
  agentFailure,
  askMirror,
  failedStep,
  stopIfInterrupted,
  type AssignedRunner,
} from '@codegenie/upkeep-kit/agents';
import type { CampaignOptions } from './campaign';
import { deliver } from './deliver';
import { baseOf } from './eligibility';
import type { Campaign } from './file';
import { summaryOf, type FixOutcome } from './fix/outcome';
import type { FixRequest } from './fix/request';
import { makeChange, type Making } from './make';
import { ownershipOf } from './marks';
import { reasonFor } from './matches';
import { snapshotAt } from './snapshot-at';

export interface Visit {
  readonly campaign: Campaign;
  readonly repo: ManagedRepository;
  readonly step: Step;
  readonly runner: AssignedRunner | undefined;
  readonly options: CampaignOptions;
  readonly reviewers: readonly Reviewer[];
  readonly wasMerged: boolean;
  /** Given the diff in a preview, which then goes no further. */
  readonly onPreview: ((diff: string) => void) | undefined;
  readonly onFix: (outcome: FixOutcome) => void;
}

/** The branch's tip, and whether it is ours to replace. */
async function inspectBranch(
  mirror: Mirror,
  { branch }: Campaign,
): Promise<{ tip?: string; ours?: { digest: string; parent: string } }> {
  const listed = await mirror.remoteTip(branch);
  if (!listed.ok) throw agentFailure(listed.problem);
  if (listed.value === undefined) return {};
  const tip = await mirror.fetch(`refs/heads/${branch}`);
  return { tip, ours: await ownershipOf(mirror, tip) };
}

async function lacksSignature(
  { git }: Session,
  { repo, mirror }: Pick<Making, 'repo' | 'mirror'>,
  commit: string,
): Promise<boolean> {
  if (!(await signingOf(git, repo.listed, mirror.path)).isOn) return false;
  const [headers = ''] = (await askMirror(mirror, 'cat-file', 'commit', commit)).split('\n\n');
  return !/^gpgsig/m.test(headers);
}

/** Why this run's commit would lose a fix that the branch has, as when a registry is down. */
async function lossIn(
  mirror: Mirror,
  tip: string,
  { fixes, unfixed }: FixOutcome,
): Promise<string | undefined> {
  const untried = unfixed.filter(
    ({ reason, file }) => reason === 'declined' && !fixes.some((fix) => fix.file === file),
  );
  if (untried.length === 0) return undefined;
  const changed = await askMirror(mirror, 'diff-tree', '-r', '-z', '--name-only', `${tip}^`, tip);
  const lost = untried.find(({ file }) => changed.split('\0').includes(file));
  return (
    lost && `its branch fixes ${lost.file}, which could not be tried again, so it is left as it is`
  );
}

/** The fixes that were proved are proposed, even if another has failed. */
async function visitToFix(
  session: Session,
  making: Making,
  one: Visit,
  tip: string | undefined,
  fix: FixRequest,
): Promise<Step> {
  const { makeFix } = await import('./fix/make');
  const { outcome, proven, failure } = await makeFix(session, making, fix, one.options);
  stopIfInterrupted(making.signal);
  one.onFix(outcome);
  const step = { ...one.step, reason: summaryOf(outcome) };
  const problem = tip && (await lossIn(making.mirror, tip, outcome));
  if (problem) {
    session.run.skip(one.repo.slug, problem);
    return { ...step, result: 'refused', problem };
  }
  const failed =
    failure === undefined
      ? undefined
      : failedStep(session.run, step, failure.replaceAll('\n', ' '));
  if (proven) return deliver(session, making, { ...one, step }, tip, proven);
  const reason = outcome.unfixed.length > 0 ? step.reason : 'it needs no fix';
  return failed ?? { ...step, verb: 'keep', reason };
}

/** The inventory only chose it. What is done here goes by the base branch as it is now. */
export async function visit(
  session: Session,
  mirror: Mirror,
  one: Visit,
  signal: AbortSignal,
): Promise<Step> {
  const { campaign, repo, runner, step } = one;
  const { query } = campaign;
  const keep = (reason: string): Step => ({ ...step, verb: 'keep', reason });
  const base = await mirror.fetch(`refs/heads/${baseOf(campaign, repo)}`);
  const snapshot = await snapshotAt(session, { repo, mirror, query }, base);
  const match = judge(query, snapshot.rows);
  if (match.verdict === 'no') return keep('it no longer matches');
  const { tip, ours } = await inspectBranch(mirror, campaign);
  if (tip !== undefined && !ours) {
    const problem = `${campaign.branch} has commits that are not this campaign's`;
    session.run.skip(repo.slug, problem);
    return { ...step, result: 'refused', problem };
  }
  const isCurrent = tip !== undefined && ours?.digest === campaign.digest && ours.parent === base;
  const current =
    isCurrent && !(await lacksSignature(session, { repo, mirror }, tip)) ? tip : undefined;
  const making = { campaign, repo, runner, mirror, base, current, snapshot, signal };
  if (campaign.fix) return visitToFix(session, making, one, tip, campaign.fix);
  const made = await makeChange(session, making);
  stopIfInterrupted(signal);
  if (!made) {
    if (query.terms.length === 0) return keep('it needs no change');
    if (!one.wasMerged || match.verdict === 'yes') throw agentFailure('nothing was changed');
    return keep(`it was merged, and what is left only may match: ${reasonFor(query, match)}`);
  }
  return deliver(session, making, one, tip, made);
}
