// What each repository adds to the fleet's findings.
import type { AdvisoryStore, Described, Hit } from '@codegenie/advisories';
import { coverageOf, isCalled, judge, type Matched, type Subject } from '@codegenie/answers/vulns';
import type { Repository } from '@codegenie/fleet';
import { gapsHidingFlaws } from '../find/gaps';
import type { Problem } from '../problems';
import type { FleetVulns, Verdict, VulnsOptions } from './answer';
import { subjectsReader } from './read-subjects';
import { ONLY_ROWS } from './row-subjects';
import type { StoredSubject } from './stored-subjects';

interface Share extends Pick<FleetVulns, 'gaps' | 'problems' | 'warnings' | 'in_other_roles'> {
  readonly about: FleetVulns['repositories'][number];
  readonly matched: readonly Matched<StoredSubject>[];
  readonly samples: readonly Subject[];
}

const NOTHING = {
  matched: [],
  samples: [],
  gaps: [],
  problems: [],
  warnings: [],
  in_other_roles: 0,
};

export function unjudged({ name }: Repository, problems: readonly Problem[] = []): Share {
  const about = { name, verdict: 'not_known', commit: null, gathered_at: null } as const;
  return { ...NOTHING, about, problems };
}

/** As in `codegenie vulns`, an ignored finding counts where its id was asked about. */
function verdictOf(matched: Share['matched'], doubts: number, options: VulnsOptions): Verdict {
  const { id, showIgnored = false } = options;
  const counted = matched.filter(({ exception }) => !exception || showIgnored || id !== undefined);
  if (counted.some(({ hit }) => hit.match === 'affected' || hit.match === 'whole_range'))
    return 'yes';
  return counted.length + doubts > 0 ? 'not_known' : 'no';
}

export async function sharesOf(
  store: string,
  repositories: readonly Repository[],
  advisories: AdvisoryStore,
  options: VulnsOptions & { readonly now: Date; readonly advisory: Described | undefined },
): Promise<Share[]> {
  const { id, all = false, now, advisory } = options;
  const isWanted = (hit: Hit): boolean => id === undefined || isCalled(hit, id);
  const isShown = ({ role }: Pick<Subject, 'role'>): boolean => all || role === 'main';
  const read = subjectsReader(store, advisories, { all, isWanted });
  async function shareOf(repository: Repository): Promise<Share> {
    const { name } = repository;
    const { facts, problems } = read(repository);
    if (!facts) return unjudged(repository, problems);
    const { header, value } = facts;
    const judged = await judge(value.subjects, advisories, { ...value, now, isWanted });
    const matched = judged.matched.filter(({ subject }) => isShown(subject));
    const samples = value.samples.filter(isShown);
    const unseen = [
      ...coverageOf(samples, advisories, options).gaps,
      ...(value.isFromRows ? [ONLY_ROWS] : []),
      ...judged.gaps,
      ...(header.gaps ?? []),
    ];
    const gaps = advisory?.withdrawn ? [] : gapsHidingFlaws(unseen, advisory?.packages, { all });
    const verdict = verdictOf(matched, gaps.length + problems.length, options);
    return {
      about: { name, verdict, commit: header.commit, gathered_at: header.gathered_at },
      matched,
      samples,
      in_other_roles: judged.matched.filter((one) => one.isCertain && !isShown(one.subject)).length,
      gaps: gaps.map((gap) => ({ repository: name, ...gap })),
      problems,
      warnings: [...value.warnings, ...judged.warnings].map((warning) => `${name}: ${warning}`),
    };
  }
  const shares: Share[] = [];
  for (const repository of repositories) shares.push(await shareOf(repository));
  return shares;
}
