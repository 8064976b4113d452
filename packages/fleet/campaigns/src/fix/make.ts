// Makes one repository's fixes. They are planned on every run, since a new advisory or release can
// change them while the repository stands still. The same files keep the same commit.
import {
  applyFixes,
  planUpgrade,
  planVulnerabilityFixes,
  type FixOptions,
  type FixPlan,
} from '@codegenie/fixes';
import { compileConditions, judge } from '@codegenie/inventory';
import type { Session } from '@codegenie/upkeep-kit';
import { askMirror, stopIfInterrupted, takeCommit } from '@codegenie/upkeep-kit/agents';
import type { CampaignOptions } from '../campaign';
import type { Proven } from '../description';
import { checkChange } from '../evidence';
import { EVERY_REPOSITORY } from '../file';
import { commitAll, inWorkspace, type Making } from '../make';
import { withTrailers } from '../marks';
import { checkOut, scratchCommit, type Fixing } from './judge-work';
import { fixMarkdown, revisionOf } from './markdown';
import { AGENT_TRAILER, earlierWork, mend } from './mend';
import type { FixOutcome } from './outcome';
import { olderThan, type FixRequest } from './request';

const NOTHING: FixOutcome = { fixes: [], unfixed: [], notes: [], gaps: [] };

export interface Fixed {
  readonly outcome: FixOutcome;
  /** Undefined if nothing was fixed. */
  readonly proven?: Proven;
  /** Why a fix that was tried is left to a person. */
  readonly failure?: string;
}

function planIn(
  { workspace, advisories }: Fixing,
  fix: FixRequest,
  options: FixOptions,
): Promise<FixPlan> {
  return fix.upgrade
    ? planUpgrade(workspace.path, { ...fix.upgrade, advisories }, options)
    : planVulnerabilityFixes(workspace.path, { ...fix, advisories }, options);
}

/** Leaves the fixes in the work tree. */
async function fixWorkTree(fixing: Fixing, fix: FixRequest): Promise<Fixed> {
  const { executor, runner, options } = fixing;
  const plan = await planIn(fixing, fix, options);
  const { fixes, unfixed, notes, gaps } = plan;
  const outcome = { fixes, unfixed, notes, gaps };
  const failed = unfixed.filter(({ reason }) => reason === 'failed');
  if (failed.length > 0 && runner) await executor.prepare();
  await applyFixes(plan, options);
  const [first] = failed;
  if (!first) return { outcome };

  await executor.git(['add', '--all']);
  const start = await scratchCommit(fixing, await executor.git(['write-tree']));
  const assignment = { start, failed };
  let mended = await earlierWork(fixing, assignment);
  let failure = `the fix of ${first.package.name} failed: ${first.message}`;
  if (!mended && runner) {
    await checkOut(fixing, start, start);
    // The agent has no login to a registry, so a move that only the tests refused is made for it.
    if (options.verify)
      await applyFixes(await planIn(fixing, fix, { ...options, verify: undefined }), options);
    const tried = await mend(fixing, assignment, runner);
    if (tried.ok) mended = tried.value;
    else failure = tried.problem;
  }
  await checkOut(fixing, start, mended?.tree ?? start);
  if (!mended) return { outcome, failure };
  const { work: agent } = mended;
  const left = unfixed.filter((one) => !failed.includes(one));
  return { outcome: { ...outcome, fixes: [...fixes, ...agent.fixes], unfixed: left, agent } };
}

async function commitFor(fixing: Fixing, { agent }: FixOutcome): Promise<string | undefined> {
  const { campaign, executor, mirror, workspace, current } = fixing;
  await executor.git(['add', '--all']);
  const proposed = current && (await askMirror(mirror, 'rev-parse', `${current}^{tree}`));
  if (proposed === (await executor.git(['write-tree']))) return current;
  const message = campaign.commitMessage ?? campaign.title;
  const commitMessage = agent ? withTrailers(message, `${AGENT_TRAILER}: ${agent.name}`) : message;
  const commit = await commitAll(executor, { ...fixing, campaign: { ...campaign, commitMessage } });
  if (commit !== undefined) await takeCommit(mirror, workspace, commit);
  return commit;
}

function optionsFor(
  { run }: Session,
  { allowMajor, allowOverrides, verify }: FixRequest,
  { env, sandbox }: CampaignOptions,
): FixOptions {
  // The policy's default is no sandbox, so only the flag can let a repository's code run without one.
  const usual = run.fleet.policy.sandbox === 'fs+no-net' ? 'fs+no-net' : 'fs-only';
  return { env, allowMajor, allowOverrides, verify, sandbox: sandbox ?? usual };
}

export async function makeFix(
  session: Session,
  making: Making,
  fix: FixRequest,
  campaignOptions: CampaignOptions,
): Promise<Fixed> {
  const { repo, mirror, base, snapshot, signal } = making;
  if (
    fix.upgrade &&
    judge(compileConditions(olderThan(fix.upgrade)), snapshot.rows).verdict === 'no'
  )
    return { outcome: NOTHING };
  const options = { ...optionsFor(session, fix, campaignOptions), signal };
  const { advisories } = campaignOptions;
  return inWorkspace(session, making, async (executor, workspace) => {
    const fixing = { ...making, session, executor, workspace, options, advisories };
    const fixed = await fixWorkTree(fixing, fix);
    const { outcome } = fixed;
    stopIfInterrupted(signal);
    const commit = outcome.fixes.length > 0 ? await commitFor(fixing, outcome) : undefined;
    if (commit === undefined) return fixed;
    // A `find` only chose the repository, and need not end with the fix.
    const place = { repo, mirror, query: EVERY_REPOSITORY };
    const evidence = await checkChange(session, place, { base, commit });
    const report = fixMarkdown(outcome).replaceAll(`${session.run.fleet.places.home}/`, '~/');
    const diff = `${report}\n\n${evidence.diff}`;
    return { ...fixed, proven: { ...evidence, diff, commit, revision: revisionOf(outcome) } };
  });
}
