// Every finding in a fleet, from the inventory alone.
import type { AdvisoryStore } from '@codegenie/advisories';
import { coverageOf, findingOf, worstFirst, type Matched } from '@codegenie/answers/vulns';
import type { Repository } from '@codegenie/fleet';
import type { Gap } from '@codegenie/probes/facts';
import type { FleetFinding, FleetVulns, VulnsOptions } from './answer';
import { sharesOf, unjudged } from './shares';

function unknownId(id: string, gap: Gap): Gap {
  const message = `what ${id} affects: no advisory in the store has that id`;
  return { ...gap, message, remedy: `check the id, or ${gap.remedy}` };
}

/** With no `advisories`, or an id that they lack, every repository is `not_known`. */
export async function fleetVulns(
  store: string,
  repositories: readonly Repository[],
  advisories: AdvisoryStore | undefined,
  options: VulnsOptions = {},
): Promise<FleetVulns> {
  const { id, showIgnored = false, folder, now = new Date() } = options;
  const advisory = id === undefined ? undefined : advisories?.describe(id);
  const usable = id === undefined || advisory ? advisories : undefined;
  const shares = usable
    ? await sharesOf(store, repositories, usable, { ...options, now, advisory })
    : repositories.map((one) => unjudged(one));
  const samples = shares.flatMap((one) => one.samples);
  const coverage = coverageOf(samples, usable, { now, folder });
  const lacking = (usable ? [] : coverage.gaps).map((gap) => ({
    repository: null,
    ...(advisories && id !== undefined ? unknownId(id, gap) : gap),
  }));
  function where(test: (one: Matched) => boolean): FleetFinding[] {
    if (!usable) return [];
    const found = shares.flatMap(({ about: { name: repository }, matched }) =>
      matched.filter(test).map((one) => ({ repository, ...findingOf(one, usable, one.subject) })),
    );
    return worstFirst(found);
  }
  const verdicts = new Set(shares.map(({ about }) => about.verdict));
  const isSure = usable && !verdicts.has('not_known');
  return {
    verdict: verdicts.has('yes') ? 'yes' : isSure ? 'no' : 'not_known',
    findings: where(({ isCertain, exception }) => isCertain && (showIgnored || !exception)),
    possible: where(({ isCertain, exception }) => !isCertain && (showIgnored || !exception)),
    ignored: where(({ exception }) => exception !== undefined),
    in_other_roles: shares.reduce((sum, one) => sum + one.in_other_roles, 0),
    ...(id !== undefined && { advisory: advisory ?? null }),
    repositories: shares.map(({ about }) => about),
    gaps: [...lacking, ...shares.flatMap(({ gaps }) => gaps)],
    problems: shares.flatMap(({ problems }) => problems),
    warnings: [...coverage.warnings, ...shares.flatMap(({ warnings }) => warnings)],
  };
}
