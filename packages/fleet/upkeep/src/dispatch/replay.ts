// What git alone makes of a merge or a cherry-pick. An agent's work is judged by how it differs
// from that. It runs in a workspace that no other program has had.
import { createWorkspace, identityOf, type Mirror } from '@codegenie/fleet';
import type { ManagedRepository, Session } from '@codegenie/upkeep-kit';
import { agentFailure } from '@codegenie/upkeep-kit/agents';

export interface Replayed {
  /** A file that conflicted is in it with its markers. */
  readonly tree: string;
  readonly conflicts: readonly string[];
}

export interface Replayer {
  git(...args: string[]): Promise<string>;
  changedFiles(from: string, to: string): Promise<string[]>;
  merge(onto: string, others: readonly string[]): Promise<Replayed>;
  cherryPick(onto: string, commit: string, ...flags: string[]): Promise<Replayed>;
}

/** The three commits that an agent's work is judged by. */
export interface Heads {
  readonly base: string;
  /** The pull request's head, before the agent and after. */
  readonly before: string;
  readonly after: string;
}

/** The user's own settings for these would change the result, or stop it. */
const PLAIN = ['rerere.enabled', 'merge.verifySignatures', 'log.showSignature'].flatMap((name) => [
  '-c',
  `${name}=false`,
]);

function replayerIn({ git }: Session, path: string, env: Record<string, string>): Replayer {
  const run = (...args: string[]): Promise<string> => git.run(path, [...PLAIN, ...args], { env });
  const list = async (...args: string[]): Promise<string[]> =>
    (await run(...args)).split('\0').filter(Boolean);
  async function replay(onto: string, command: readonly string[]): Promise<Replayed> {
    await run('reset', '--quiet', '--hard', onto);
    const result = await git.attempt(path, [...PLAIN, ...command], { env });
    const conflicts = await list('diff', '--name-only', '-z', '--diff-filter=U');
    if (conflicts.length > 0) await run('add', '--update');
    else if (!result.ok) throw agentFailure(`its history could not be checked: ${result.problem}`);
    return { tree: await run('write-tree'), conflicts };
  }
  return {
    git: run,
    changedFiles: (from, to) =>
      list('diff-tree', '-r', '-z', '--name-only', '--ignore-submodules=none', from, to),
    merge: (onto, others) => replay(onto, ['merge', '--no-commit', '--no-ff', ...others]),
    cherryPick: (onto, commit, ...flags) =>
      replay(onto, ['cherry-pick', '--no-commit', ...flags, commit]),
  };
}

export async function withReplayer<Value>(
  session: Session,
  { repo, mirror, path }: { repo: ManagedRepository; mirror: Mirror; path: string },
  { base, before, after }: Heads,
  work: (replayer: Replayer) => Promise<Value>,
): Promise<Value> {
  const workspace = await createWorkspace(session.git, mirror, path, {
    owner: session.run,
    commit: before,
    remoteBranches: { base, after },
  });
  if (!workspace) throw agentFailure(`${path} is in the way`);
  try {
    const identity = await identityOf(session.git, repo.listed, path);
    return await work(replayerIn(session, path, { ...identity, GIT_LFS_SKIP_SMUDGE: '1' }));
  } finally {
    workspace.dispose();
  }
}
