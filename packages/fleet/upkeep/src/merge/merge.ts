import {
  carryOut,
  inTurn,
  isApproved,
  judge,
  loadCases,
  loadManaged,
  nameOf,
  outcomeOf,
  stepFor,
  type Case,
  type Printed,
  type Session,
  type Step,
} from '@codegenie/upkeep-kit';
import { deletion } from '../branches/delete';
import { approving, mergeVerbFor, merging, UNKNOWN } from './actions';
import { strangerIn } from './authorship';
import { APPROVAL_CHECKS, barTo, mayApprove, MERGE_CHECKS, methodFor } from './decide';

export interface MergeOptions {
  /** Approve what lacks only that, if it is by one of these. */
  readonly approve?: readonly string[];
}

interface Planned {
  readonly one: Case;
  readonly verb: 'keep' | 'merge' | 'enqueue' | 'approve';
  readonly reason: string;
}

/** A head fixes its commits, and the approval is pinned to the head, so they are read only here. */
async function planApproval({ github, run }: Session, one: Case): Promise<Planned | undefined> {
  const { id, author, headRefOid } = one.pull;
  const commits = await github.commits(id);
  if (!commits.ok || !commits.value.some(({ oid }) => oid === headRefOid)) {
    run.skip(nameOf(one), commits.ok ? 'its list of commits lacks its head' : commits.problem);
    return undefined;
  }
  const stranger = author ? strangerIn(commits.value, author) : 'its author is gone';
  return stranger === undefined
    ? { one, verb: 'approve', reason: 'it lacks only an approval' }
    : { one, verb: 'keep', reason: `it needs a person's review: ${stranger}` };
}

function planMerge(one: Case, reason: string): Planned {
  const verb = mergeVerbFor(one);
  const wanted = one.repo.rules.merge_method;
  const method = methodFor(one) ?? wanted;
  return verb === 'enqueue' || method === wanted
    ? { one, verb, reason }
    : { one, verb, reason: `${reason}; by ${method}, since ${wanted} is not allowed` };
}

async function planOne(
  session: Session,
  one: Case,
  approve: readonly string[],
): Promise<Planned | undefined> {
  const bar = barTo(one);
  if (bar !== undefined) return { one, verb: 'keep', reason: bar };
  if (one.pull.mergeStateStatus === 'UNKNOWN') {
    session.run.skip(nameOf(one), UNKNOWN);
    return undefined;
  }
  const needsApproval = mayApprove(one, approve);
  const obstacle = await judge(session, needsApproval ? APPROVAL_CHECKS : MERGE_CHECKS, one);
  if (obstacle) return { one, verb: 'keep', reason: obstacle.reason };
  if (needsApproval) return planApproval(session, one);
  return planMerge(one, isApproved(one) ? 'it is approved' : 'its policy needs no approval');
}

const succeeded = ({ result }: Pick<Step, 'result'>): boolean =>
  result !== 'refused' && result !== 'failed';

/** A branch that others rely on, or that GitHub removed itself, is no cause for a warning. */
async function deleteHead(session: Session, { repo, pull }: Case): Promise<Step[]> {
  if (pull.isCrossRepository || !session.apply) return [];
  const action = deletion(session, repo, { name: pull.headRefName, commit: pull.headRefOid }, 0);
  const standing = await action.inspect();
  const step = { repository: repo.slug, target: action.target, commit: action.commit };
  if (standing.kind === 'off') return [{ ...step, verb: 'keep', reason: standing.reason }];
  if (standing.kind === 'done') return [];
  const effect = await carryOut(session, action);
  return [{ ...step, verb: action.verb, reason: `#${pull.number} was merged`, ...effect }];
}

async function perform(
  session: Session,
  { one, verb, reason }: Planned,
  approve: readonly string[],
): Promise<Step[]> {
  const step = stepFor(one, verb, reason);
  if (verb === 'keep') return [step];
  const effect = await carryOut(
    session,
    verb === 'approve' ? approving(session, one, approve) : merging(session, one),
  );
  if (!succeeded(effect) || verb === 'enqueue') return [{ ...step, ...effect }];
  const next =
    verb === 'approve'
      ? perform(session, planMerge(one, 'it is approved'), approve)
      : deleteHead(session, one);
  return [{ ...step, ...effect }, ...(await next)];
}

export async function merge(
  session: Session,
  { approve = [] }: MergeOptions = {},
): Promise<Printed> {
  const cases = await loadCases(session, await loadManaged(session), {
    needsEvents: (one) => barTo(one) === undefined,
  });
  const plan: Planned[] = [];
  for (const one of cases)
    plan.push(...[await planOne(session, one, approve)].filter((planned) => planned !== undefined));
  // One merge changes what the others were checked against, so they wait for the next run. A queue
  // checks each one again by itself.
  const merged = new Map<string, number>();
  const steps = await inTurn(session, plan, async (planned) => {
    const { one, verb } = planned;
    const first = merged.get(one.repo.id);
    if (first !== undefined && verb !== 'keep')
      return [stepFor(one, 'defer', `#${first} goes first`)];
    const taken = await perform(session, planned, approve);
    if (taken.some((step) => step.verb === 'merge' && succeeded(step)))
      merged.set(one.repo.id, one.pull.number);
    return taken;
  });
  return outcomeOf(session, steps);
}
