import { nameOf as accountName } from '@codegenie/accounts';
import { localDefaultBranchInSync, localExists, localRemoteMatches } from '@codegenie/fleet';
import { judge, loadCases } from '../cases';
import { openCrew, type CrewOptions } from '../crew/crew';
import { wordingIn } from '../crew/wording';
import { outcomeOf, stepFor, type Printed, type Step } from '../plan';
import { pullChecks } from '../pull-checks';
import { barToRewriting } from '../pushing';
import { needOf } from '../report/triage';
import type { Session } from '../session';
import { loadSites } from '../sites';
import { attend, type Job } from './attend';
import { tryWording } from './briefing';

const CHECKS = pullChecks('pr.head_on_origin');
const NEEDS_NOTHING: Readonly<Record<string, string>> = {
  ready: 'it is ready',
  draft: 'it is a draft',
};

/** Puts an agent on each of the user's own pull requests that needs attention. `prompt` is a file. */
export async function dispatch(
  session: Session,
  options: CrewOptions & { readonly prompt: string },
): Promise<Printed> {
  const [task, crew] = [wordingIn(options.prompt), openCrew(session.run, options)];
  await tryWording(task);
  const sites = await loadSites(session, [
    localExists,
    localRemoteMatches,
    localDefaultBranchInSync,
  ]);
  const [steps, jobs] = [[] as Step[], [] as Job[]];
  for (const one of await loadCases(session, sites, { authors: ['@me'] })) {
    const bar =
      (await judge(session, CHECKS, one))?.reason ??
      NEEDS_NOTHING[needOf(one)] ??
      (await barToRewriting(session, one));
    const step = stepFor(
      one,
      bar === undefined ? 'dispatch' : 'keep',
      bar ?? `${needOf(one)}, with ${crew.profileFor(one.site.repository).name}`,
    );
    if (bar !== undefined) steps.push(step);
    else if (session.apply)
      jobs.push({ one, step, runner: await crew.runnerFor(one.site.repository) });
    else steps.push({ ...step, result: 'planned' });
  }
  const worked = await crew.each(jobs, (job, signal) => {
    // Before anything is fetched or prepared for an agent that could not start.
    const account = job.runner.accountFor(job.runner.project);
    session.run.reporter.info(
      `${job.step.target}: ${job.step.reason}${account ? ` as ${accountName(account)}` : ''}`,
    );
    return attend(session, job, task, signal);
  });
  return outcomeOf(session, [...steps, ...worked]);
}
