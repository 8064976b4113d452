// Work that is not pushed is kept for the user. A preview keeps none, or it would hold back --apply.
import { messageOf } from '@codegenie/errors';
import { commitAsUser, urlOf, type Workspace } from '@codegenie/fleet';
import { kindOf, readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { basename, join } from 'node:path';
import type { Case } from '../cases';
import { setback, type Shift } from '../crew/shift';
import type { Step } from '../plan';
import { writeConflictNote } from '../rebase/conflict-note';
import type { Session } from '../session';

const UNDER_WAY = ['rebase-merge', 'rebase-apply', 'MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];

/** One agent's work on one pull request. */
export interface Attempt {
  readonly session: Session;
  readonly one: Case;
  readonly shift: Shift;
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
    throw setback(`${messageOf(error)}; its work is in ${workspace.path}`);
  }
}

/** Whatever the agent said or however it ended, half a merge is never pushed. */
export async function stopIfConflicted({ session, one, shift, workspace }: Attempt): Promise<void> {
  const { path } = workspace;
  const { repository } = one.site;
  const files = (await shift.git(['diff', '--name-only', '-z', '--diff-filter=U']))
    .split('\0')
    .filter(Boolean);
  const isUnderWay = UNDER_WAY.some((name) => kindOf(join(path, '.git', name)) !== 'missing');
  if (files.length === 0 && !isUnderWay) return;
  if (!session.apply) throw setback('the agent left a conflict');
  workspace.keep();
  const url = (await urlOf(session.git, repository)) ?? '';
  writeConflictNote(path, one, files, url, { needsSigning: shift.signs });
  await commitAsUser(session.git, repository, path);
  throw setback(`the agent left a conflict; see ${path}/CONFLICT.md`);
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
