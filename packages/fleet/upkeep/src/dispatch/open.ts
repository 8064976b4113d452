// Fetches a pull request, briefs its agent and makes its workspace. The agent can fetch nothing.
import { err } from '@codegenie/errors';
import { createWorkspace, workspacePath, type Mirror, type Workspace } from '@codegenie/fleet';
import type { Case, Session } from '@codegenie/upkeep-kit';
import {
  agentFailure,
  briefOf,
  factsAt,
  impactOf,
  type Wording,
} from '@codegenie/upkeep-kit/agents';
import { briefingFor } from './briefing';

export interface Opened {
  readonly workspace: Workspace;
  readonly base: string;
  readonly prompt: string;
}

/** It is named for the head, so one that was kept holds back that commit alone. */
export function workspacePathOf({ run }: Session, { repo, pull }: Case): string {
  const label = `agent-pr${pull.number}-${pull.headRefOid.slice(0, 8)}`;
  return workspacePath(run.fleet, repo.listed, label);
}

export function stillWaitingIn(path: string): string {
  return `earlier work on it is still waiting in ${path}`;
}

export async function open(
  session: Session,
  mirror: Mirror,
  one: Case,
  task: Wording,
): Promise<Opened> {
  const { repo } = one;
  const { id, headRefName, baseRefName, headRefOid: head } = one.pull;
  const base = await mirror.fetch(`refs/heads/${baseRefName}`);
  if ((await mirror.fetch(`refs/heads/${headRefName}`)) !== head)
    throw agentFailure('it was pushed to after it was judged');
  const discussion = await session.github.discussion(id);
  if (!discussion.ok) throw agentFailure(discussion.problem);
  const facts = await factsAt(session, repo, mirror, head);
  const prompt = await briefingFor(task, one, {
    discussion: discussion.value,
    logs: (await session.github.checkLogs?.(repo.slug, id)) ?? err('this client cannot read them'),
    brief: briefOf(facts),
    impact: await impactOf(session, repo, mirror, facts, { base, head }),
  });
  const path = workspacePathOf(session, one);
  const remoteBranches = baseRefName.startsWith('base/') ? { base } : { base, [baseRefName]: base };
  const workspace = await createWorkspace(session.git, mirror, path, {
    owner: session.run,
    commit: head,
    remoteBranches,
  });
  if (!workspace) throw agentFailure(stillWaitingIn(path));
  return { workspace, base, prompt };
}
