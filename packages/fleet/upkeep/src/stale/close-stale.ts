import {
  carryOut,
  changeSince,
  DONE,
  DUE,
  dueUnless,
  holdOn,
  inTurn,
  judge,
  loadCases,
  loadManaged,
  nameOf,
  outcomeOf,
  reloadCase,
  stepFor,
  type Action,
  type Case,
  type Printed,
  type Session,
  type Standing,
  type Step,
} from '@codegenie/upkeep-kit';
import { isInactive, pullChecks } from '../pull-checks';
import { decideStale, standingWarning, warningFor } from './decide';

const CHECKS = pullChecks('pr.inactive');

function acting(session: Session, one: Case, verb: 'warn' | 'close'): Action {
  const pullId = one.pull.id;
  return {
    ...stepFor(one, verb, ''),
    isRepeatable: verb === 'close',
    isPost: verb === 'warn',
    async inspect(): Promise<Standing> {
      const found = await reloadCase(session, one);
      if (!found.ok) return dueUnless(found.problem);
      if (verb === 'warn' ? standingWarning(found.value) : found.value.pull.state === 'CLOSED')
        return DONE;
      return dueUnless(
        changeSince(one, found.value) ??
          holdOn(found.value) ??
          (decideStale(found.value).verb === verb ? undefined : 'it has become active'),
      );
    },
    send: () =>
      session.github.change(
        verb === 'warn'
          ? { kind: 'comment', pullId, body: warningFor(one) }
          : { kind: 'close', pullId },
      ),
  };
}

/** GitHub cannot pin a close to a commit. So we look afterwards, and undo one that crossed with a push or a comment. */
async function undoIfCrossed(session: Session, one: Case): Promise<Step[]> {
  const after = await reloadCase(session, one);
  const tip = one.pull.isCrossRepository
    ? undefined
    : await session.github.branch(one.repo.slug, one.pull.headRefName);
  if (!after.ok) {
    session.run.error(nameOf(one), `it was closed, but could not be read again: ${after.problem}`);
    return [];
  }
  const commit = (tip?.ok ? tip.value?.commit : undefined) ?? after.value.pull.headRefOid;
  if (commit === one.pull.headRefOid && after.value.events?.length === one.events?.length)
    return [];
  const step = stepFor(one, 'reopen', 'it became active as it was being closed');
  const effect = await carryOut(session, {
    ...step,
    isRepeatable: true,
    async inspect() {
      const found = await reloadCase(session, one);
      if (!found.ok) return dueUnless(found.problem);
      return found.value.pull.state === 'CLOSED' ? DUE : DONE;
    },
    send: () => session.github.change({ kind: 'reopen', pullId: one.pull.id }),
  });
  return [{ ...step, ...effect }];
}

export async function closeStale(session: Session): Promise<Printed> {
  const needsEvents = (one: Case): boolean =>
    one.repo.rules.stale_policy !== 'never' && isInactive(one);
  const cases = await loadCases(session, await loadManaged(session), { needsEvents });
  const steps = await inTurn(session, cases, async (one) => {
    const obstacle = await judge(session, CHECKS, one);
    const { verb, reason } = obstacle
      ? { verb: 'keep' as const, reason: obstacle.reason }
      : decideStale(one);
    if (verb === 'keep') return [stepFor(one, verb, reason)];
    const step = {
      ...stepFor(one, verb, reason),
      ...(await carryOut(session, acting(session, one, verb))),
    };
    return [
      step,
      ...(verb === 'close' && step.result === 'done' ? await undoIfCrossed(session, one) : []),
    ];
  });
  const isNews = steps.some(
    ({ verb, result }) => result === 'planned' || (verb === 'warn' && result === 'done'),
  );
  return outcomeOf(session, steps, isNews ? 'minor' : 'none');
}
