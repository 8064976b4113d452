import { nameOf as accountName } from '@codegenie/accounts';
import { localDefaultBranchInSync, localExists, localRemoteMatches } from '@codegenie/fleet';
import {
  loadCases,
  loadManaged,
  outcomeOf,
  type Printed,
  type Session,
  type Step,
} from '@codegenie/upkeep-kit';
import { openAgentPool, wordingIn, type AgentPoolOptions } from '@codegenie/upkeep-kit/agents';
import { attend, type Job } from './attend';
import { tryWording } from './briefing';
import { select } from './select';

interface DispatchOptions extends AgentPoolOptions {
  /** The file that says what to do. */
  readonly prompt: string;
  /** Runs each agent and checks its work, and pushes nothing. */
  readonly preview?: boolean;
}

function withPreviews(
  outcome: Printed,
  jobs: readonly Job[],
  diffs: ReadonlyMap<Step, string>,
): Printed {
  const previews = jobs.flatMap(({ step }) => {
    const diff = diffs.get(step);
    return diff === undefined ? [] : [{ repository: step.repository, target: step.target, diff }];
  });
  return {
    ...outcome,
    state: { ...outcome.state, previews },
    preface: previews.map(({ target, diff }) => `=== ${target}\n${diff}\n`).join(''),
  };
}

/** Puts an agent on each of the user's own pull requests that has something to mend. */
export async function dispatch(session: Session, options: DispatchOptions): Promise<Printed> {
  const { preview = false } = options;
  const task = wordingIn(options.prompt);
  const pool = openAgentPool(session.run, options);
  await tryWording(task);
  const repos = await loadManaged(session, [
    localExists,
    localRemoteMatches,
    localDefaultBranchInSync,
  ]);
  const steps: Step[] = [];
  const jobs: Job[] = [];
  const diffs = new Map<Step, string>();
  for (const one of await loadCases(session, repos, { authors: ['@me'] })) {
    const { step, runner } = await select(session, pool, one);
    const onPreview = preview ? (diff: string): void => void diffs.set(step, diff) : undefined;
    if (!runner) steps.push(step);
    else if (session.apply || preview) jobs.push({ one, step, runner, onPreview });
    else steps.push({ ...step, result: 'planned' });
  }
  const worked = await pool.each(jobs, (job, signal) => {
    // An earlier job may have used up the account that was first in line.
    const account = job.runner.accountFor(job.runner.project);
    session.run.reporter.info(
      `${job.step.target}: ${job.step.reason}${account ? ` as ${accountName(account)}` : ''}`,
    );
    return attend(session, job, task, signal);
  });
  const outcome = outcomeOf(session, [...steps, ...worked]);
  return preview ? withPreviews(outcome, jobs, diffs) : outcome;
}
