// One pull request, from starting its agent to pushing what it resolved.
import { verdictIn } from '@codegenie/agents';
import type { Mirror } from '@codegenie/fleet';
import {
  carryOut,
  inMirror,
  rewriting,
  type Case,
  type Session,
  type Step,
} from '@codegenie/upkeep-kit';
import {
  agentFailure,
  openExecutor,
  stopIfInterrupted,
  takeCommit,
  type AssignedRunner,
  type Wording,
} from '@codegenie/upkeep-kit/agents';
import { open } from './open';
import type { Heads } from './replay';
import { review } from './review';
import { signNewCommits } from './sign';
import { escalate, keepOnFailure, stopIfConflicted, type Attempt } from './unfinished';

export interface Job {
  readonly one: Case;
  readonly step: Step;
  readonly runner: AssignedRunner;
  /** Given the diff in a preview, which then goes no further. */
  readonly onPreview: ((diff: string) => void) | undefined;
}

/** The commit that an agent which said RESOLVED has left. */
async function resolvedHead(attempt: Attempt): Promise<string> {
  const { executor, one } = attempt;
  await keepOnFailure(attempt, async () => {
    if ((await executor.git(['status', '--porcelain', '--untracked-files=no'])) !== '')
      throw agentFailure('the agent left changes uncommitted');
  });
  const head = await executor.git(['rev-parse', '--verify', 'HEAD^{commit}']);
  if (head === one.pull.headRefOid)
    throw agentFailure('the agent said RESOLVED, but committed nothing');
  return head;
}

async function verify({ executor, one }: Attempt, head: string): Promise<void> {
  const { verify: argv } = one.repo.rules;
  if (argv === undefined) return;
  // It must not pass thanks to a file that the agent did not commit, or told git to overlook.
  await executor.git(['read-tree', head]);
  await executor.git(['stash', 'push', '--include-untracked', '--message=left uncommitted']);
  await executor.command('verification', argv);
}

async function push(attempt: Attempt, mirror: Mirror, step: Step, heads: Heads): Promise<Step> {
  const { session, one, executor, workspace } = attempt;
  const to = await keepOnFailure(attempt, async () => {
    if (!executor.signs) return heads.after;
    const signed = await signNewCommits(executor, mirror, heads);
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
    inMirror(session, one.repo, async (mirror) => {
      await takeCommit(mirror, workspace, heads.after);
      return review(session, mirror, one, heads, onPreview !== undefined);
    }),
  );
  await keepOnFailure(attempt, () => verify(attempt, heads.after));
  if (onPreview) {
    onPreview(diff);
    return { ...step, verb: 'push', result: 'planned' };
  }
  return inMirror(session, one.repo, (mirror) => {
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
  const { repo } = one;
  const before = one.pull.headRefOid;
  const { workspace, prompt, base } = await inMirror(session, repo, (mirror) =>
    open(session, mirror, one, task),
  );
  try {
    const executor = await openExecutor(session, {
      repo,
      runner,
      workspace,
      commit: before,
      signal,
    });
    const attempt = { session, one, executor, workspace };
    await executor.prepare();
    const { stdout } = await executor.agent(prompt, { onFailure: () => stopIfConflicted(attempt) });
    const verdict = verdictIn(stdout);
    if (verdict?.kind === 'ESCALATED') return escalate(attempt, step, verdict.note);
    await stopIfConflicted(attempt);
    if (!verdict) throw agentFailure('the agent gave no verdict');
    const heads = { base, before, after: await resolvedHead(attempt) };
    const resolved = { ...job, step: { ...step, reason: verdict.note } };
    return await deliver(attempt, resolved, heads, signal);
  } finally {
    workspace.dispose();
  }
}
