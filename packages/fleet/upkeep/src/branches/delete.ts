import { only, type Branch } from '@codegenie/github';
import { DONE, dueUnless, type Action, type Standing } from '../action';
import type { Session } from '../session';
import { reloadSite, type Site } from '../sites';
import { afterComparing, decideBranch } from './decide';
import { DELETE, restoredIn } from './history';

type Target = Pick<Branch, 'name' | 'commit'>;

async function inspect(
  session: Session,
  before: Site,
  { name, commit }: Target,
  graceDays: number,
): Promise<Standing> {
  const site = await reloadSite(session, before);
  if (!site.ok) return dueUnless(site.problem);
  const found = await session.github.branch(before.slug, name);
  if (!found.ok) return dueUnless(found.problem);
  const branch = found.value;
  if (branch === null) return DONE;
  if (branch.commit !== commit) return dueUnless('it was pushed to after it was judged');
  const wasRestored = restoredIn(session)(before.slug, branch);
  let verdict = decideBranch(branch, site.value, { now: session.now(), graceDays, wasRestored });
  if (verdict.kind === 'compare') {
    const tip = only(await session.github.mergedTips(before.slug, [name]));
    if (!tip.ok) return dueUnless(tip.problem);
    verdict = afterComparing(verdict, branch, tip.value);
  }
  return dueUnless(verdict.kind === 'delete' ? undefined : verdict.reason);
}

export function deletion(session: Session, site: Site, target: Target, graceDays: number): Action {
  const { name: branch, commit } = target;
  return {
    verb: DELETE,
    repository: site.slug,
    target: branch,
    commit,
    isRepeatable: true,
    inspect: () => inspect(session, site, target, graceDays),
    send: () =>
      session.github.change({ kind: 'delete_branch', repositoryId: site.id, branch, commit }),
  };
}
