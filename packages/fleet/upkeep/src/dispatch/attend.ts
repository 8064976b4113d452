// One pull request, from starting its agent to pushing what it resolved.
import { verdictIn } from '@codegenie/agents';
import type { Mirror } from '@codegenie/fleet';
import { carryOut } from '../action';
import type { Case } from '../cases';
import type { Assigned } from '../crew/crew';
import { setback, startShift, stopIfInterrupted, takeCommit } from '../crew/shift';
import type { Wording } from '../crew/wording';
import type { Step } from '../plan';
import { inMirror, rewriting } from '../pushing';
import type { Session } from '../session';
import { open } from './open';
import type { Heads } from './replay';
import { review } from './review';
import { signNewCommits } from './sign';
import { escalate, keepOnFailure, stopIfConflicted, type Attempt } from './unfinished';

export interface Job {
  readonly one: Case;
  readonly step: Step;
  readonly runner: Assigned;
  /** Given the diff in a preview, which then goes no further. */
  readonly onPreview: ((diff: string) => void) | undefined;
}

/** The commit that an agent which said RESOLVED has left. */
async function resolvedHead(attempt: Attempt): Promise<string> {
  const { shift, one } = attempt;
  await keepOnFailure(attempt, async () => {
    if ((await shift.git(['status', '--porcelain', '--untracked-files=no'])) !== '')
      throw setback('the agent left changes uncommitted');
  });
  const head = await shift.git(['rev-parse', '--verify', 'HEAD^{commit}']);
  if (head === one.pull.headRefOid) throw setback('the agent said RESOLVED, but committed nothing');
  return head;
}

async function verify({ shift, one }: Attempt, head: string): Promise<void> {
  const { verify: argv } = one.site.rules;
  if (argv === undefined) return;
  // It must not pass thanks to a file that the agent did not commit, or told git to overlook.
  await shift.git(['read-tree', head]);
  await shift.git(['stash', 'push', '--include-untracked', '--message=left uncommitted']);
  await shift.command('verification', argv);
}

async function push(attempt: Attempt, mirror: Mirror, step: Step, heads: Heads): Promise<Step> {
  const { session, one, shift, workspace } = attempt;
  const to = await keepOnFailure(attempt, async () => {
    if (!shift.signs) return heads.after;
    const signed = await signNewCommits(shift, mirror, heads);
    await takeCommit(mirror, workspace, signed);
    return signed;
  });
  const effect = await carryOut(
    session,
    rewriting(session, mirror, one, { ...step, verb: 'push', to }),
  );
  if ('problem' in effect) workspace.keep();
  return { ...step, ...effect };
}

async function deliver(
  attempt: Attempt,
  { step, onPreview }: Job,
  heads: Heads,
  signal: AbortSignal,
): Promise<Step> {
  const { session, one, workspace } = attempt;
  stopIfInterrupted(signal);
  const diff = await keepOnFailure(attempt, () =>
    inMirror(session, one.site, async (mirror) => {
      await takeCommit(mirror, workspace, heads.after);
      return review(session, mirror, one, heads, onPreview !== undefined);
    }),
  );
  await keepOnFailure(attempt, () => verify(attempt, heads.after));
  if (onPreview) {
    onPreview(diff);
    return { ...step, verb: 'push', result: 'planned' };
  }
  return inMirror(session, one.site, (mirror) => {
    stopIfInterrupted(signal);
    return push(attempt, mirror, step, heads);
  });
}

/** The mirror is held to fetch, to check and to push, and is free while a program works. */
export async function attend(
  session: Session,
  job: Job,
  task: Wording,
  signal: AbortSignal,
): Promise<Step> {
  const { one, step, runner } = job;
  const { site } = one;
  const before = one.pull.headRefOid;
  const { workspace, prompt, base } = await inMirror(session, site, (mirror) =>
    open(session, mirror, one, task),
  );
  try {
    const shift = await startShift(session, { site, runner, workspace, commit: before, signal });
    const attempt = { session, one, shift, workspace };
    await shift.prepare();
    const { stdout } = await shift.agent(prompt, { onFailure: () => stopIfConflicted(attempt) });
    const verdict = verdictIn(stdout);
    if (verdict?.kind === 'ESCALATED') return escalate(attempt, step, verdict.note);
    await stopIfConflicted(attempt);
    if (!verdict) throw setback('the agent gave no verdict');
    const heads = { base, before, after: await resolvedHead(attempt) };
    const resolved = { ...job, step: { ...step, reason: verdict.note } };
    return await deliver(attempt, resolved, heads, signal);
  } finally {
    workspace.dispose();
  }
}
