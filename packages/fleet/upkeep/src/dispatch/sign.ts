// The agent never has the user's key, so its commits are made again, signed, once they have passed.
import type { Mirror } from '@codegenie/fleet';
import { askMirror, type Executor } from '@codegenie/upkeep-kit/agents';
import { listCommits } from './commits';
import type { Heads } from './replay';

/** Gives the new head, in the workspace. Commits that the remote already has stay as they are. */
export async function signNewCommits(
  executor: Executor,
  mirror: Mirror,
  { base, before, after }: Heads,
): Promise<string> {
  const git = (...args: string[]): Promise<string> => askMirror(mirror, ...args);
  const signed = new Map<string, string>();
  for (const { id, parents, ...commit } of await listCommits(
    git,
    after,
    `^${before}`,
    `^${base}`,
  )) {
    const parent = parents.map((one) => signed.get(one) ?? one);
    signed.set(id, await executor.commitTree({ ...commit, parent }));
  }
  const head = signed.get(after) ?? after;
  await executor.git(['update-ref', '--no-deref', 'HEAD', head]);
  return head;
}
