// The checks that an agent's commits must pass before they are pushed.
import { workspacePath, type Mirror } from '@codegenie/fleet';
import type { Case, Session } from '@codegenie/upkeep-kit';
import { agentFailure, askMirror, fileWithMarkers } from '@codegenie/upkeep-kit/agents';
import { guardedChangeIn } from './guarded-files';
import { lossIn } from './history';
import { withReplayer, type Heads } from './replay';

async function faultIn(
  mirror: Mirror,
  { pull }: Case,
  { base, before, after }: Heads,
): Promise<string | undefined> {
  if (!(await mirror.git('merge-base', base, after)).ok)
    return 'its history is unrelated to its base';
  if ((await askMirror(mirror, 'diff', '--name-only', `${base}...${after}`)) === '')
    return 'nothing would be left of the pull request';
  const isBehind = (await askMirror(mirror, 'rev-list', '-1', `${after}..${base}`)) !== '';
  if (pull.mergeStateStatus === 'DIRTY' && isBehind)
    return 'it was not brought up to date with its base, so it may still conflict';
  const marked = await fileWithMarkers(mirror, after, [base, before]);
  return marked && `${marked} has conflict markers`;
}

/** Throws unless the work may be pushed. With `wantsDiff`, it gives what the agent changed, without what came from the base. */
export async function review(
  session: Session,
  mirror: Mirror,
  one: Case,
  heads: Heads,
  wantsDiff: boolean,
): Promise<string> {
  const { repo, pull } = one;
  const { base, before, after } = heads;
  const fault = await faultIn(mirror, one, heads);
  if (fault !== undefined) throw agentFailure(fault);
  const path = workspacePath(session.run.fleet, repo.listed, `replay-pr${pull.number}`);
  return withReplayer(session, { repo, mirror, path }, heads, async (replayer) => {
    const fork = await replayer.git('merge-base', base, after);
    const loss = await lossIn(replayer, heads, fork);
    if (loss !== undefined) throw agentFailure(loss);
    const { tree } = await replayer.merge(before, [fork]);
    const guarded = guardedChangeIn(await replayer.changedFiles(tree, after), repo.rules);
    if (guarded !== undefined) throw agentFailure(guarded);
    return wantsDiff ? replayer.git('diff-tree', '-p', '-M', tree, after) : '';
  });
}
