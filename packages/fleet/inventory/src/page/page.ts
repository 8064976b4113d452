import { numeral, page } from '@codegenie/answers/html';
import type { Fleet } from '@codegenie/fleet';
import { problemsOfList, type Problem } from '../problems';
import type { Kind } from '../rows';
import { takeCensus, type Usage } from './census';
import {
  languagesChapter,
  packagesChapter,
  problemsChapter,
  repositories,
  versionsChapter,
} from './chapters';
import { SPREAD_STYLE } from './spread';

export interface PageOptions {
  readonly store: string;
  /** The version of codegenie that the page names as its maker. */
  readonly toolVersion: string;
}

function whenGathered(times: readonly string[]): string {
  const [first, last] = [times[0], times.at(-1)].map((time) => time?.slice(0, 10));
  if (first === undefined || last === undefined) return '';
  return first === last ? `, gathered on ${first}` : `, gathered from ${first} to ${last}`;
}

/** One HTML page of what the fleet uses, and what is missing from it. */
export function inventoryPage(
  fleet: Pick<Fleet, 'repositories' | 'badLines'>,
  { store, toolVersion }: PageOptions,
): { html: string; covered: number; problems: Problem[] } {
  const census = takeCensus(store, fleet.repositories);
  const problems = [...problemsOfList(fleet), ...census.problems];
  const covered = census.gatheredAt.length;
  const of = (wanted: Kind): Usage[] => census.usages.filter(({ kind }) => kind === wanted);
  const html = page({
    title: 'Fleet inventory',
    subtitle: `${numeral(covered)} of ${repositories(fleet.repositories.length)}${whenGathered(census.gatheredAt)}`,
    facts: {
      Repositories: covered,
      Missing: fleet.repositories.length - covered,
      Languages: of('language').length,
      Runtimes: of('runtime').length,
      Images: of('image').length,
      Packages: of('package').length,
    },
    chapters: [
      ...(problems.length > 0 ? [problemsChapter(problems)] : []),
      languagesChapter(of('language')),
      versionsChapter(
        'Runtimes',
        'Pinned by manifests, version files, images and CI',
        of('runtime'),
      ),
      versionsChapter(
        'Images',
        'Base images, and those that Compose, deployments and CI run',
        of('image'),
      ),
      packagesChapter(of('package')),
    ],
    footnote:
      'Examples, fixtures and vendored code are left out. A range that is not locked counts as a version.',
    style: SPREAD_STYLE,
    toolVersion,
  });
  return { html, covered, problems };
}
