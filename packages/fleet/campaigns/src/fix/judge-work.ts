// Puts an agent's work through the proof that the other fixes passed.
import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import { proveChanges, type FixOptions, type Unfixed } from '@codegenie/fixes';
import { takeCommit, type Executor } from '@codegenie/upkeep-kit/agents';
import type { Workspace } from '@codegenie/fleet';
import type { Session } from '@codegenie/upkeep-kit';
import { checkChange } from '../evidence';
import { EVERY_REPOSITORY } from '../file';
import type { Making } from '../make';
import type { Snapshot } from '../matches';
import { surplusBy } from '../proof/comparison';
import { snapshotAt } from '../snapshot-at';
import type { AgentWork } from './outcome';

const FORBIDDEN = [
  [/^\.codegenie\/|(?:^|\/)osv-scanner\.toml$/, 'which can hold exceptions'],
  [/(?:^|\/)node_modules\//, 'which is an installed package'],
] as const;

/** One repository's fix, while it is being made. */
export interface Fixing extends Making {
  readonly session: Session;
  readonly workspace: Workspace;
  readonly executor: Executor;
  readonly options: FixOptions;
  readonly advisories: string | undefined;
}

export interface Assignment {
  /** A commit with the fixes that needed no agent. It is never pushed. */
  readonly start: string;
  readonly failed: readonly Unfixed[];
}

export function scratchCommit({ executor, base }: Fixing, tree: string): Promise<string> {
  return executor.git(['commit-tree', '--no-gpg-sign', '-p', base, '-m', 'Fix', tree]);
}

/** The index is made anew, so that the files that are proved are the ones that would be committed. */
export async function checkOut({ executor }: Fixing, head: string, tree: string): Promise<void> {
  await executor.git(['update-ref', '--no-deref', 'HEAD', head]);
  await executor.git(['read-tree', '--empty']);
  await executor.git(['read-tree', '--reset', '-u', tree]);
  await executor.git(['clean', '--quiet', '-d', '--force']);
}

/** What the lock's own proof cannot see: a broken file, or a manifest that is not read. */
async function damageIn(fixing: Fixing, tree: string): Promise<string | undefined> {
  const { session, repo, mirror, workspace, base, snapshot } = fixing;
  const place = { repo, mirror, query: EVERY_REPOSITORY };
  const commit = await scratchCommit(fixing, tree);
  try {
    await takeCommit(mirror, workspace, commit);
    await checkChange(session, place, { base, commit });
  } catch (error) {
    if (error instanceof CodegenieError && error.code === 'AGENT_FAILED') return error.message;
    throw error;
  }
  const unknownIn = ({ facts }: Snapshot): string[] =>
    (facts.gaps?.gaps ?? [])
      .filter(({ hides }) => hides.includes('packages') || hides.includes('versions'))
      .map(({ file, message }) => `${message} (${file})`);
  const after = await snapshotAt(session, place, commit);
  const [gap] = surplusBy(unknownIn(after), unknownIn(snapshot), String);
  return gap && `this is no longer known: ${gap}`;
}

/** Leaves `tree` checked out. Gives what it fixes, or why it is refused. */
export async function judgeWork(
  fixing: Fixing,
  { start, failed }: Assignment,
  tree: string,
): Promise<Result<Omit<AgentWork, 'name'>, string>> {
  const { executor, workspace, options, advisories } = fixing;
  await checkOut(fixing, start, tree);
  const listed = await executor.git(['diff-tree', '-r', '-z', '--name-only', start, tree]);
  const files = listed.split('\0').filter(Boolean);
  for (const [pattern, why] of FORBIDDEN) {
    const file = files.find((one) => pattern.test(one));
    if (file !== undefined) return err(`it changed ${file}, ${why}`);
  }
  const damage = await damageIn(fixing, tree);
  if (damage !== undefined) return err(damage);
  const work = { base: start, subjects: failed, advisories };
  const proof = await proveChanges(workspace.path, work, options);
  return proof.ok ? ok({ files, fixes: proof.value }) : proof;
}
