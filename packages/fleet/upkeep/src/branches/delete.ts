import { only, type Branch } from '@codegenie/github';
import {
  DONE,
  dueUnless,
  reloadManaged,
  type Action,
  type ManagedRepository,
  type Session,
  type Standing,
} from '@codegenie/upkeep-kit';
import { afterComparing, decideBranch } from './decide';
import { DELETE, restoredIn } from './history';

type Target = Pick<Branch, 'name' | 'commit'>;

async function inspect(
  session: Session,
  before: ManagedRepository,
  { name, commit }: Target,
  graceDays: number,
): Promise<Standing> {
  const repo = await reloadManaged(session, before);
  if (!repo.ok) return dueUnless(repo.problem);
  const found = await session.github.branch(before.slug, name);
  if (!found.ok) return dueUnless(found.problem);
  const branch = found.value;
  if (branch === null) return DONE;
  if (branch.commit !== commit) return dueUnless('it was pushed to after it was judged');
  const wasRestored = restoredIn(session)(before.slug, branch);
  let verdict = decideBranch(branch, repo.value, { now: session.now(), graceDays, wasRestored });
  if (verdict.kind === 'compare') {
    const tip = only(await session.github.mergedTips(before.slug, [name]));
    if (!tip.ok) return dueUnless(tip.problem);
    verdict = afterComparing(verdict, branch, tip.value);
  }
  return dueUnless(verdict.kind === 'delete' ? undefined : verdict.reason);
}

export function deletion(
  session: Session,
  repo: ManagedRepository,
  target: Target,
  graceDays: number,
): Action {
  const { name: branch, commit } = target;
  return {
    verb: DELETE,
    repository: repo.slug,
    target: branch,
    commit,
    isRepeatable: true,
    inspect: () => inspect(session, repo, target, graceDays),
    send: () =>
      session.github.change({ kind: 'delete_branch', repositoryId: repo.id, branch, commit }),
  };
}
