import { CodegenieError } from '@codegenie/errors';
import { urlOf, withMirror, type Mirror } from '@codegenie/fleet';
import type { Sent } from '@codegenie/github';
import { DONE, dueUnless, type Action, type Standing } from './action';
import { relianceOn } from './branch-guards';
import { changeSince, reloadCase, type Case } from './cases';
import type { ManagedRepository } from './managed-repository';
import type { Session } from './session';

export async function inMirror<Value>(
  { git, store, run }: Session,
  { listed: repository }: ManagedRepository,
  work: (mirror: Mirror) => Promise<Value>,
): Promise<Value> {
  const url = await urlOf(git, repository);
  if (url === undefined)
    throw new CodegenieError(
      'GIT_FAILED',
      'its clone has no remote',
      'add one with "git remote add"',
    );
  return withMirror({ git, store, repository, url, lock: run.lock }, work);
}

/** Why a pull request's branch may not be rewritten, if it may not. No suppressed check gets past this. */
export async function barToRewriting(
  { github }: Session,
  { repo, pull }: Case,
): Promise<string | undefined> {
  if (pull.isCrossRepository) return 'it is from a fork';
  if (pull.isInMergeQueue) return 'it is in the merge queue';
  if (!repo.canWrite) return 'you may not write to its repository';
  const branch = await github.branch(repo.slug, pull.headRefName);
  if (!branch.ok) return branch.problem;
  const reliance = branch.value ? relianceOn(branch.value, repo, pull.id) : 'it is gone';
  return reliance && `its branch stays as it is: ${reliance}`;
}

export interface Push extends Pick<Action, 'verb' | 'repository' | 'target' | 'pull_id'> {
  readonly branch: string;
  /** What was observed there, or undefined if the branch is to be new. */
  readonly from: string | undefined;
  readonly to: string;
  /** What to say if the branch is not at `from`. */
  readonly moved?: string;
  /** A last reason not to. */
  readonly objection?: () => Promise<string | undefined>;
}

/** A push with a lease. The commit that it replaces is logged, and stays in the mirror. */
export function pushing(mirror: Mirror, push: Push): Action {
  const {
    branch,
    from,
    to,
    objection,
    moved = 'it was pushed to after it was judged',
    ...names
  } = push;
  return {
    ...names,
    branch,
    to,
    commit: from ?? to,
    isRepeatable: false,
    async inspect(): Promise<Standing> {
      const tip = await mirror.remoteTip(branch);
      if (!tip.ok) return dueUnless(tip.problem);
      if (tip.value === to) return DONE;
      return dueUnless(tip.value === from ? await objection?.() : moved);
    },
    async send(): Promise<Sent> {
      const kept =
        from === undefined
          ? undefined
          : await mirror.git('update-ref', `refs/replaced/${from}`, from);
      const pushed = kept?.ok === false ? kept : await mirror.push(branch, to, from);
      return pushed.ok ? { kind: 'done' } : { kind: 'lost', reason: pushed.problem };
    },
  };
}

/** Replaces a pull request's head with `to`, if it is still as it was judged. */
export function rewriting(
  session: Session,
  mirror: Mirror,
  one: Case,
  names: Pick<Push, 'verb' | 'repository' | 'target' | 'to'>,
): Action {
  const { verb, repository, target, to } = names;
  return pushing(mirror, {
    verb,
    repository,
    target,
    to,
    pull_id: one.pull.id,
    branch: one.pull.headRefName,
    from: one.pull.headRefOid,
    async objection() {
      const found = await reloadCase(session, one);
      return found.ok
        ? (changeSince(one, found.value) ?? barToRewriting(session, found.value))
        : found.problem;
    },
  });
}
