import { doubtsOf } from '@codegenie/report';
import { explorerPage, type Vulnerabilities } from '@codegenie/explorer';
import type { Fleet } from '@codegenie/fleet';
import { problemsOfList, type Problem } from '../problems';
import { takeCensus } from './census';

/** About 20 MB of the page, and a thousand repositories of 1,500 packages each. */
const MOST_PLACES = 1_500_000;

export interface PageOptions {
  readonly store: string;
  /** The version of codegenie that the page names as its maker. */
  readonly toolVersion: string;
  /** From `vulnerabilitiesOf`. Without these, the page says that they are not known. */
  readonly vulnerabilities?: Vulnerabilities;
  /** How many uses the page lists with their file and line. */
  readonly mostPlaces?: number;
}

/** One HTML page of what the fleet uses, and what is missing from it. */
export function inventoryPage(
  fleet: Pick<Fleet, 'repositories' | 'badLines'>,
  { store, toolVersion, vulnerabilities, mostPlaces = MOST_PLACES }: PageOptions,
): { html: string; covered: number; problems: Problem[] } {
  const { gaps, ...census } = takeCensus(store, fleet.repositories, mostPlaces);
  const problems = [...problemsOfList(fleet), ...census.problems];
  const html = explorerPage(
    {
      page: 'fleet',
      ...census,
      problems,
      doubts: doubtsOf(gaps),
      vulnerabilities: vulnerabilities ?? { flaws: [], checked: [], doubts: [], warnings: [] },
    },
    toolVersion,
  );
  const covered = census.repositories.filter(({ gatheredAt }) => gatheredAt !== null).length;
  return { html, covered, problems };
}
