import { verdictIn } from '@codegenie/agents';
import {
  createWorkspace,
  urlOf,
  workspacePath,
  type Mirror,
  type Workspace,
} from '@codegenie/fleet';
import { kindOf, readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { basename, join } from 'node:path';
import { carryOut } from '../action';
import type { Case } from '../cases';
import type { Assigned } from '../crew/crew';
import { briefOf, factsAt, impactOf } from '../crew/facts';
import {
  askMirror,
  fileWithMarkers,
  setback,
  startShift,
  stopIfInterrupted,
  takeCommit,
  type Shift,
} from '../crew/shift';
import type { Wording } from '../crew/wording';
import type { Step } from '../plan';
import { inMirror, rewriting } from '../pushing';
import { writeConflictNote } from '../rebase/conflict-note';
import type { Session } from '../session';
import { briefingFor } from './briefing';

const UNDER_WAY = ['rebase-merge', 'rebase-apply', 'MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];

export interface Job {
  readonly one: Case;
  readonly step: Step;
  readonly runner: Assigned;
}

interface Opened {
  readonly workspace: Workspace;
  readonly base: string;
  readonly prompt: string;
}

/** All fetching is done here, since the agent can do none. */
async function open(session: Session, mirror: Mirror, one: Case, task: Wording): Promise<Opened> {
  const [{ site }, { id, number, headRefName, baseRefName, headRefOid: head }] = [one, one.pull];
  const base = await mirror.fetch(`refs/heads/${baseRefName}`);
  if ((await mirror.fetch(`refs/heads/${headRefName}`)) !== head)
    throw setback('it was pushed to after it was judged');
  const discussion = await session.github.discussion(id);
  if (!discussion.ok) throw setback(discussion.problem);
  const facts = await factsAt(session, site, mirror, head);
  const known = {
    discussion: discussion.value,
    brief: briefOf(facts),
    impact: await impactOf(session, site, mirror, facts, { base, head }),
  };
  const [prompt, path] = [
    await briefingFor(task, one, known),
    workspacePath(session.run.fleet, site.repository, `agent-pr${number}-${head.slice(0, 8)}`),
  ];
  const remoteBranches = baseRefName.startsWith('base/') ? { base } : { base, [baseRefName]: base };
  const workspace = await createWorkspace(session.git, mirror, path, {
    owner: session.run,
    commit: head,
    remoteBranches,
  });
  if (!workspace) throw setback(`earlier work on it is still waiting in ${path}`);
  return { workspace, base, prompt };
}

/** Whatever the agent said or however it ended, half a merge is kept for the user and never pushed. */
async function keepIfConflicted(
  session: Session,
  shift: Shift,
  workspace: Workspace,
  one: Case,
): Promise<void> {
  const { path } = workspace;
  const files = (await shift.git(['diff', '--name-only', '-z', '--diff-filter=U']))
    .split('\0')
    .filter(Boolean);
  if (
    files.length === 0 &&
    UNDER_WAY.every((name) => kindOf(join(path, '.git', name)) === 'missing')
  )
    return;
  workspace.keep();
  writeConflictNote(path, one, files, (await urlOf(session.git, one.site.repository)) ?? '');
  throw setback(`the agent left a conflict; see ${path}/CONFLICT.md`);
}

function escalate({ run }: Session, workspace: Workspace, step: Step, note: string): Step {
  const [written, copy] = [
    readFile(join(workspace.path, 'ESCALATION.md'), 2 ** 20),
    join(run.path, 'escalations', `${basename(workspace.path)}.md`),
  ];
  workspace.keep();
  writeFileAtomically(copy, written.ok ? written.value : `${note}\n`);
  return {
    ...step,
    verb: 'escalate',
    result: 'done',
    reason: `${note}; see ${copy} and ${workspace.path}`,
  };
}

async function faultIn(
  mirror: Mirror,
  { pull }: Case,
  base: string,
  head: string,
): Promise<string | undefined> {
  const countOf = async (range: string): Promise<number> =>
    Number(await askMirror(mirror, 'rev-list', '--count', range));
  if (!(await mirror.git('merge-base', base, head)).ok)
    return 'its history is unrelated to its base';
  if ((await askMirror(mirror, 'diff', '--name-only', `${base}...${head}`)) === '')
    return 'nothing would be left of the pull request';
  if (pull.mergeStateStatus === 'DIRTY' && (await countOf(`${head}..${base}`)) > 0)
    return 'it was not brought up to date with its base, so it may still conflict';
  const marked = await fileWithMarkers(mirror, head, [base, pull.headRefOid]);
  return marked && `${marked} has conflict markers`;
}

async function deliver(
  session: Session,
  mirror: Mirror,
  { one, step }: Job,
  { workspace, base }: Opened,
  head: string,
): Promise<Step> {
  await takeCommit(mirror, workspace, head);
  const fault = await faultIn(mirror, one, base, head);
  const effect =
    fault === undefined
      ? await carryOut(
          session,
          rewriting(session, mirror, one, { ...step, verb: 'push', to: head }),
        )
      : undefined;
  if (!effect || 'problem' in effect) workspace.keep();
  if (!effect) throw setback(`${fault ?? ''}; its work is in ${workspace.path}`);
  return { ...step, ...effect };
}

/** The mirror is held to fetch and to push, and is free while the agent works. */
export async function attend(
  session: Session,
  job: Job,
  task: Wording,
  signal: AbortSignal,
): Promise<Step> {
  const { one, step, runner } = job;
  const opened = await inMirror(session, one.site, (mirror) => open(session, mirror, one, task));
  const { workspace, prompt } = opened;
  try {
    const shift = await startShift(session, {
      site: one.site,
      runner,
      workspace,
      commit: one.pull.headRefOid,
      signal,
    });
    await shift.prepare();
    const verdict = verdictIn(
      (
        await shift.agent(prompt, {
          onFailure: () => keepIfConflicted(session, shift, workspace, one),
        })
      ).stdout,
    );
    if (verdict?.kind === 'ESCALATED') return escalate(session, workspace, step, verdict.note);
    await keepIfConflicted(session, shift, workspace, one);
    if (!verdict) throw setback('the agent gave no verdict');
    if ((await shift.git(['status', '--porcelain', '--untracked-files=no'])) !== '') {
      workspace.keep();
      throw setback(`the agent left changes uncommitted in ${workspace.path}`);
    }
    const head = await shift.git(['rev-parse', '--verify', 'HEAD^{commit}']);
    if (head === one.pull.headRefOid)
      throw setback('the agent said RESOLVED, but committed nothing');
    return await inMirror(session, one.site, (mirror) => {
      stopIfInterrupted(signal);
      return deliver(
        session,
        mirror,
        { ...job, step: { ...step, reason: verdict.note } },
        opened,
        head,
      );
    });
  } finally {
    workspace.dispose();
  }
}
