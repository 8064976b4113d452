// Which repositories a fix is for, by the inventory. Each is judged again when its fix is made.
import { defaultAdvisoriesFolder } from '@codegenie/advisories';
import { selectorFor } from '@codegenie/fixes';
import type { Repository } from '@codegenie/fleet';
import {
  fleetVulns,
  requireAdvisories,
  requireAdvisory,
  type FleetFinding,
  type FleetVulns,
} from '@codegenie/inventory/vulns';
import { groupedBy } from '@codegenie/probes/facts';
import type { Session } from '@codegenie/upkeep-kit';
import type { Campaign } from '../file';
import { reportUnjudged, type AdvisoryOptions } from '../select';
import type { Target } from '../targets';
import { forPackage } from './per-package';
import { firstFew, type FixRequest } from './request';

/** One answer for each id, or one for every flaw. */
async function answersFor(
  { run, store }: Session,
  { ids }: FixRequest,
  repositories: readonly Repository[],
  { advisories: folder = defaultAdvisoriesFolder(run.fleet.places.home) }: AdvisoryOptions,
): Promise<FleetVulns[]> {
  const advisories = requireAdvisories(folder);
  try {
    for (const id of ids) requireAdvisory(advisories, id);
    const answers: FleetVulns[] = [];
    for (const id of ids.length > 0 ? ids : [undefined])
      answers.push(await fleetVulns(store, repositories, advisories, { id }));
    return answers;
  } finally {
    advisories.close();
  }
}

/** Throws unless there is a store that has every id. */
export async function checkAdvisories(
  session: Session,
  fix: FixRequest,
  options: AdvisoryOptions,
): Promise<void> {
  await answersFor(session, fix, [], options);
}

/** Those that `planVulnerabilityFixes` answers for, by a fix or by a reason. */
function dueIn({ findings, possible, ignored }: FleetVulns, { ids }: FixRequest): FleetFinding[] {
  return [
    ...findings,
    ...possible.filter(({ match }) => match === 'whole_range'),
    ...ignored.filter(({ match }) => ids.length > 0 && match === 'affected'),
  ];
}

function reasonOf(findings: readonly FleetFinding[]): string {
  const named = findings.map(
    ({ package: { name, version, range }, id }) => `${name} ${version ?? range ?? ''} (${id})`,
  );
  return firstFew([...new Set(named)], 1);
}

export async function withFindings(
  session: Session,
  campaign: Campaign,
  fix: FixRequest,
  repositories: readonly Repository[],
  options: AdvisoryOptions,
): Promise<Target[]> {
  const { run } = session;
  const answers = await answersFor(session, fix, repositories, options);
  const isSelected = selectorFor(fix);
  const due = answers.flatMap((answer) => dueIn(answer, fix)).filter(isSelected);
  const found = groupedBy(due, ({ repository }) => repository);
  const doubts = answers.flatMap(({ gaps, possible }) => [...gaps, ...possible.filter(isSelected)]);
  const unsure = new Set(doubts.flatMap(({ repository }) => repository ?? []));
  reportUnjudged(run, repositories, {
    problems: answers[0]?.problems ?? [],
    unsure: [...unsure].filter((name) => !found.has(name)),
    command: 'vulns',
  });
  for (const warning of new Set(answers.flatMap(({ warnings }) => warnings)))
    run.reporter.warn(warning);
  // A misspelt name would otherwise pass for a package without a flaw.
  for (const name of fix.packages)
    if (!due.some(selectorFor({ packages: [name] })))
      run.reporter.warn(`no such finding is in a package called ${name}`);

  const commits = new Map(answers[0]?.repositories.map(({ name, commit }) => [name, commit]));
  return repositories.flatMap((repository) => {
    const findings = found.get(repository.name) ?? [];
    const groups = groupedBy(findings, (one) => (fix.perPackage ? one.package.name : ''));
    return Array.from(groups, ([name, some]) => ({
      repository,
      campaign: fix.perPackage ? forPackage(campaign, fix, name) : campaign,
      commit: commits.get(repository.name) ?? null,
      reason: reasonOf(some),
    }));
  });
}
