import {
  changeSince,
  DONE,
  dueUnless,
  hasOurApproval,
  judge,
  reloadCase,
  stepFor,
  type Action,
  type Case,
  type Session,
  type Standing,
} from '@codegenie/upkeep-kit';
import { APPROVAL_CHECKS, barTo, mayApprove, MERGE_CHECKS, methodFor } from './decide';

export const UNKNOWN = 'GitHub has not worked out whether it can be merged';

export function mergeVerbFor({ pull }: Case): 'merge' | 'enqueue' {
  return pull.isMergeQueueEnabled ? 'enqueue' : 'merge';
}

export function merging(session: Session, one: Case): Action {
  const { id: pullId, headRefOid: commit } = one.pull;
  const kind = mergeVerbFor(one);
  const method = methodFor(one) ?? one.repo.rules.merge_method;
  return {
    ...stepFor(one, kind, ''),
    isRepeatable: true,
    async inspect(): Promise<Standing> {
      const found = await reloadCase(session, one);
      if (!found.ok) return dueUnless(found.problem);
      const { state, headRefOid, mergeStateStatus, isInMergeQueue } = found.value.pull;
      const isThere = state === 'MERGED' || (kind === 'enqueue' && isInMergeQueue);
      if (isThere && headRefOid === commit) return DONE;
      const bar =
        changeSince(one, found.value) ??
        barTo(found.value) ??
        (mergeStateStatus === 'UNKNOWN' ? UNKNOWN : undefined);
      return dueUnless(bar ?? (await judge(session, MERGE_CHECKS, found.value))?.reason);
    },
    send: () =>
      session.github.change(
        kind === 'merge' ? { kind, pullId, commit, method } : { kind, pullId, commit },
      ),
  };
}

export function approving(session: Session, one: Case, authors: readonly string[]): Action {
  return {
    ...stepFor(one, 'approve', ''),
    isRepeatable: false,
    isPost: true,
    async inspect(): Promise<Standing> {
      const found = await reloadCase(session, one);
      if (!found.ok) return dueUnless(found.problem);
      const change = changeSince(one, found.value) ?? barTo(found.value);
      if (change === undefined && hasOurApproval(found.value)) return DONE;
      const bar =
        change ??
        (mayApprove(found.value, authors) ? undefined : 'it now lacks more than an approval');
      return dueUnless(bar ?? (await judge(session, APPROVAL_CHECKS, found.value))?.reason);
    },
    send: () =>
      session.github.change({ kind: 'approve', pullId: one.pull.id, commit: one.pull.headRefOid }),
  };
}
