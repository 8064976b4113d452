// Work that is not pushed is kept for the user. A preview keeps none, or it would hold back --apply.
import { messageOf } from '@codegenie/errors';
import { commitAsUser, urlOf, type Workspace } from '@codegenie/fleet';
import { kindOf, readFile, writeFileAtomically } from '@codegenie/safe-fs';
import type { Case, Session, Step } from '@codegenie/upkeep-kit';
import { agentFailure, type Executor } from '@codegenie/upkeep-kit/agents';
import { basename, join } from 'node:path';
import { writeConflictNote } from '../rebase/conflict-note';

const UNDER_WAY = ['rebase-merge', 'rebase-apply', 'MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];

/** One agent's work on one pull request. */
export interface Attempt {
  readonly session: Session;
  readonly one: Case;
  readonly executor: Executor;
  readonly workspace: Workspace;
}

/** Keeps the workspace if `work` throws, and says where it is. */
export async function keepOnFailure<Value>(
  { session, workspace }: Attempt,
  work: () => Promise<Value>,
): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!session.apply) throw error;
    workspace.keep();
    throw agentFailure(`${messageOf(error)}; its work is in ${workspace.path}`);
  }
}

/** Whatever the agent said or however it ended, half a merge is never pushed. */
export async function stopIfConflicted({
  session,
  one,
  executor,
  workspace,
}: Attempt): Promise<void> {
  const { path } = workspace;
  const { listed: repository } = one.repo;
  const files = (await executor.git(['diff', '--name-only', '-z', '--diff-filter=U']))
    .split('\0')
    .filter(Boolean);
  const isUnderWay = UNDER_WAY.some((name) => kindOf(join(path, '.git', name)) !== 'missing');
  if (files.length === 0 && !isUnderWay) return;
  if (!session.apply) throw agentFailure('the agent left a conflict');
  workspace.keep();
  const url = (await urlOf(session.git, repository)) ?? '';
  writeConflictNote(path, one, files, url, { needsSigning: executor.signs });
  await commitAsUser(session.git, repository, path);
  throw agentFailure(`the agent left a conflict; see ${path}/CONFLICT.md`);
}

export function escalate({ session, workspace }: Attempt, step: Step, note: string): Step {
  const written = readFile(join(workspace.path, 'ESCALATION.md'), 2 ** 20);
  const copy = join(session.run.path, 'escalations', `${basename(workspace.path)}.md`);
  writeFileAtomically(copy, written.ok ? written.value : `${note}\n`);
  const reason = `${note}; see ${copy}`;
  if (!session.apply) return { ...step, verb: 'escalate', result: 'planned', reason };
  workspace.keep();
  return { ...step, verb: 'escalate', result: 'done', reason: `${reason} and ${workspace.path}` };
}
