// A branch's reflog and its worktree's are deleted with them.
import type { FleetGit } from '@codegenie/fleet';
import type { LocalBranch, Worktree } from './survey';

const WALK = ['log', '--walk-reflogs', '--no-show-signature'];
const OFFLINE = { GIT_NO_LAZY_FETCH: '1' };

function reflogsOf(
  clone: string,
  branch: string,
  worktree: Worktree | undefined,
): { folder: string; ref: string }[] {
  const own = { folder: clone, ref: `refs/heads/${branch}` };
  return worktree ? [own, { folder: worktree.path, ref: 'HEAD' }] : [own];
}

/** When the branch last moved or its worktree was last used. Undefined if the reflogs do not say. */
export async function lastUsed(
  git: FleetGit,
  clone: string,
  branch: string,
  worktree: Worktree | undefined,
): Promise<number | undefined> {
  const times: number[] = [];
  for (const { folder, ref } of reflogsOf(clone, branch, worktree)) {
    const entry = await git.attempt(folder, [
      ...WALK,
      '-1',
      '--date=unix',
      '--format=%gd',
      ref,
      '--',
    ]);
    times.push(Number(/@\{(\d+)\}$/.exec(entry.ok ? entry.value : '')?.[1]) * 1000);
  }
  return times.some(Number.isNaN) ? undefined : Math.max(...times);
}

/**
 * A commit that only these reflogs hold, and no ref or one of `holders`. One whose very change is
 * on the branch, as after a rebase, does not count.
 */
export async function heldOnlyByReflog(
  git: FleetGit,
  clone: string,
  { branch, worktree }: { branch: LocalBranch; worktree: Worktree | undefined },
  holders: readonly string[],
): Promise<string | undefined> {
  const logged = new Set<string>();
  for (const { folder, ref } of reflogsOf(clone, branch.name, worktree)) {
    const entries = await git.run(folder, [...WALK, '--format=%H', ref, '--']);
    for (const commit of entries.split('\n').filter(Boolean)) logged.add(commit);
  }
  logged.delete(branch.commit);
  if (logged.size === 0) return undefined;
  const input = `${[...logged, ...holders.map((holder) => `^${holder}`)].join('\n')}\n`;
  const listed = await git.run(
    clone,
    ['rev-list', '--topo-order', '--ignore-missing', '--stdin', '--not', '--all'],
    { input, env: OFFLINE },
  );
  const copied = new Set<string>();
  for (const commit of listed.split('\n').filter(Boolean)) {
    if (copied.has(commit)) continue;
    const compared = await git.attempt(clone, ['cherry', branch.commit, commit], { env: OFFLINE });
    for (const line of compared.ok ? compared.value.split('\n') : [])
      if (line.startsWith('- ')) copied.add(line.slice(2));
    if (!copied.has(commit)) return commit;
  }
  return undefined;
}
