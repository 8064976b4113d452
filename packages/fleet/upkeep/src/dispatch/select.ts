// Which pull requests get an agent. A plan, a preview and --apply all decide here.
import { messageOf } from '@codegenie/errors';
import { identityOf, isKept } from '@codegenie/fleet';
import {
  barToRewriting,
  judge,
  nameOf,
  needOf,
  stepFor,
  type Case,
  type Session,
  type Step,
} from '@codegenie/upkeep-kit';
import { failedStep, type AgentPool, type AssignedRunner } from '@codegenie/upkeep-kit/agents';
import { UNKNOWN } from '../merge/actions';
import { pullChecks } from '../pull-checks';
import { stillWaitingIn, workspacePathOf } from './open';

const CHECKS = pullChecks('pr.head_on_origin');
const MENDABLE = [
  'checks failed',
  'changes requested',
  'conflicts',
  'unresolved threads',
  'behind',
];
const NEEDS_NO_AGENT: Readonly<Record<string, string>> = {
  ready: 'it is ready',
  draft: 'it is a draft',
  'checks pending': 'it only waits for checks',
  'awaiting review': 'it only waits for review',
  blocked: 'it only waits for a required review or check',
  'on hold': 'it is on hold',
  'no checks': 'it has no checks, and nothing else to mend',
};

/** Why it is not known that nothing needs mending. */
function doubtAbout({ pull }: Case): string | undefined {
  if (pull.isDraft) return undefined;
  if (pull.checks === 'UNREADABLE') return 'the token may not read its checks';
  return pull.mergeStateStatus === 'UNKNOWN' ? UNKNOWN : undefined;
}

/** A step with a runner is to be carried out. Any other is final. */
export async function select(
  session: Session,
  pool: AgentPool,
  one: Case,
): Promise<{ step: Step; runner?: AssignedRunner }> {
  const { run } = session;
  const keep = (reason: string): { step: Step } => ({ step: stepFor(one, 'keep', reason) });
  function skip(reason: string): { step: Step } {
    run.skip(nameOf(one), reason);
    return keep(reason);
  }
  const obstacle = await judge(session, CHECKS, one);
  if (obstacle) return keep(obstacle.reason);
  if (one.pull.isInMergeQueue) return keep('it is in the merge queue');
  const need = needOf(one);
  if (!MENDABLE.includes(need)) {
    const doubt = doubtAbout(one);
    return doubt === undefined ? keep(NEEDS_NO_AGENT[need] ?? need) : skip(doubt);
  }
  const bar = await barToRewriting(session, one);
  if (bar !== undefined) return keep(bar);
  const runner = await pool.runnerFor(one.repo.listed);
  const step = stepFor(one, 'dispatch', `${need}, with ${runner.profile.name}`);
  try {
    const path = workspacePathOf(session, one);
    if (isKept(path)) return skip(stillWaitingIn(path));
    runner.accountFor(runner.project);
    await identityOf(session.git, one.repo.listed, run.path);
    return { step, runner };
  } catch (error) {
    return { step: failedStep(run, step, messageOf(error)) };
  }
}
